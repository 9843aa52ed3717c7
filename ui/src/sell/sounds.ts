let speaker: AudioContext | undefined;

function tone(hertz: number, seconds: number, type: OscillatorType) {
  // A till with no sound device still sells.
  if (!('AudioContext' in window)) return;
  speaker ??= new AudioContext();
  const note = new OscillatorNode(speaker, { frequency: hertz, type });
  note.connect(new GainNode(speaker, { gain: 0.08 })).connect(speaker.destination);
  note.start();
  note.stop(speaker.currentTime + seconds);
}

export const goodScan = () => tone(1_760, 0.06, 'sine');
export const badScan = () => tone(180, 0.35, 'square');
