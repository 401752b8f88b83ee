// Quiet sounds, made on the spot: a card sliding over felt, and two soft notes for a result.

const NOTES = { good: [523, 784], bad: [392, 311], info: [440, 440] }; // in hertz
const LOUDEST = 0.07;

/** Return a way out to the speakers that swells at `start` and has died away `seconds` later. */
function fading(audio, start, seconds) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDEST, start + 0.015);
  volume.gain.exponentialRampToValueAtTime(LOUDEST / 200, start + seconds);
  volume.connect(audio.destination);
  return volume;
}

function rustle(audio, seconds = 0.16) {
  const buffer = new AudioBuffer({ length: Math.ceil(audio.sampleRate * seconds), sampleRate: audio.sampleRate });
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 4 - 2), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 2200 })).connect(fading(audio, audio.currentTime, seconds));
  noise.start();
}

function chime(audio, notes, seconds = 0.5) {
  notes.forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.14;
    const note = new OscillatorNode(audio, { frequency });
    note.connect(fading(audio, start, seconds));
    note.start(start);
    note.stop(start + seconds);
  });
}

/** While sounds are chosen, play those that a table asks for: "card", or the tone of a result. */
export function playSounds(model, signal) {
  const chosen = () => model.get("effects").includes("sounds");
  let audio = null;
  // Browsers start sound only from within a click or a key, and the kernel's answer comes after that.
  const wake = () => chosen() && (audio ??= new AudioContext()).resume();
  const play = (name) => {
    if (!chosen() || audio?.state !== "running") return;
    if (NOTES[name]) chime(audio, NOTES[name]);
    else rustle(audio);
  };
  for (const type of ["click", "keydown", "pointerup"]) document.addEventListener(type, wake, { signal, capture: true });
  document.addEventListener("gin-sound", ({ detail }) => play(detail), { signal });
  let wasChosen = chosen();
  model.on("change:effects", () => {
    if (chosen() && !wasChosen) wake().then(() => play("good"));
    wasChosen = chosen();
  });
  signal.addEventListener("abort", () => audio?.close());
}
