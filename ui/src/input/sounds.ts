import { afterDrawing } from '../kit/frames';

/** A speaker that runs keeps a thread busy, even in silence. */
const REST_AFTER_MS = 30_000;

let speaker: AudioContext | undefined;
let rest: ReturnType<typeof setTimeout> | undefined;

function tone(hertz: number, seconds: number, type: OscillatorType) {
  // A till with no sound device still sells.
  if (!('AudioContext' in window)) return;
  speaker ??= new AudioContext();
  if (speaker.state === 'suspended') speaker.resume().catch(() => undefined);
  clearTimeout(rest);
  rest = setTimeout(() => speaker?.suspend().catch(() => undefined), REST_AFTER_MS);
  const note = new OscillatorNode(speaker, { frequency: hertz, type });
  note.connect(new GainNode(speaker, { gain: 0.08 })).connect(speaker.destination);
  note.start();
  note.stop(speaker.currentTime + seconds);
}

// Waking the speaker is slow, so the screen is drawn first.
export const goodScan = () => afterDrawing(() => tone(1_760, 0.06, 'sine'));
export const badScan = () => afterDrawing(() => tone(180, 0.35, 'square'));
