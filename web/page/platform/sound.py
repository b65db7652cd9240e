"""Quiet notes, made on the spot."""

import js

from web.page.platform.dom import attempt, ignore

_SCALE = (0, 2, 4, 7, 9)  # pentatonic, so that any run of them is in tune
_context: list[js.Audio] = []


def play_notes(degrees: list[int]) -> None:
    if not hasattr(js.window, "AudioContext"):
        return
    if not _context:
        _context.append(js.AudioContext.new())
    audio = _context[0]
    ignore(attempt(audio, "resume"))
    for at, degree in enumerate(degrees):
        begin = audio.currentTime + 0.09 * at
        tone, volume = audio.createOscillator(), audio.createGain()
        tone.frequency.value = 262 * 2 ** (degree // 5 + _SCALE[degree % 5] / 12)
        volume.gain.setValueAtTime(0.07, begin)
        volume.gain.exponentialRampToValueAtTime(0.001, begin + 0.3)
        tone.connect(volume).connect(audio.destination)
        tone.start(begin)
        tone.stop(begin + 0.3)
