"""What every screen is built from: the context, the runner, controls, markup and charts."""
