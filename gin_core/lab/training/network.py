"""The JAX twin of `kernels.network`."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import jax
import numpy as np
import optax

from gin_core.kernels.network import NARROW, OUTPUTS, TAIL, WIDE

Layers = list[jax.Array]  # the first layer's weights, then weights and bias of each other layer


def initial(
    generator: np.random.Generator, inputs: int, widths: tuple[int, ...] = (WIDE, NARROW, OUTPUTS)
) -> Layers:
    layers = []
    for rows, columns in pairwise((inputs, *widths)):
        layers += [generator.normal(0, (2 / rows) ** 0.5, (rows, columns)), np.zeros(columns)]
    del layers[1]
    layers[-2] *= 0.1
    return [jax.numpy.asarray(layer, dtype="float32") for layer in layers]


def forward(layers: Layers, inputs: jax.Array) -> jax.Array:
    hidden = inputs @ layers[0]
    for weights, bias in zip(layers[1::2], layers[2::2], strict=True):
        hidden = jax.nn.relu(hidden) @ weights + bias
    return hidden


def flatten(layers: Layers) -> np.ndarray:
    """Return the weights as the kernels read them."""
    return np.concatenate([np.asarray(layer).ravel() for layer in layers])


def unflatten(flat: np.ndarray) -> Layers:
    """Undo `flatten`, for a network of the kernels' shape."""
    shapes = [(-1, WIDE), (WIDE, NARROW), (NARROW,), (NARROW, OUTPUTS), (OUTPUTS,)]
    ends = len(flat) - TAIL + np.cumsum([0, *map(math.prod, shapes[1:-1])])
    return [
        jax.numpy.asarray(part.reshape(shape))
        for part, shape in zip(np.split(flat, ends), shapes, strict=True)
    ]


def optimiser(rate: float, steps: int) -> optax.GradientTransformation:
    """Muon, with a rate that falls in a straight line to nearly nothing."""
    schedule = optax.linear_schedule(rate, rate / 50, steps)
    return optax.contrib.muon(schedule, beta=0.9, weight_decay=0.01)


def teacher(loss: Callable[..., jax.Array], method: optax.GradientTransformation) -> Callable[..., Any]:
    """Return a function from layers, optimiser state and a batch to new layers, new state and the loss."""

    def teach(layers: Layers, moments: Any, *batch: Any) -> Any:
        value, gradient = jax.value_and_grad(loss)(layers, *batch)
        updates, moments = method.update(gradient, moments, layers)
        return optax.apply_updates(layers, updates), moments, value

    return teach
