// The keyboard, which the scene shares with the page's controls.

/** Calls `press` with Escape, or a character in lower case, whichever control has the focus. */
export function listenToKeys(isListening: () => boolean, press: (key: string) => void): void {
  // Space works a control that was reached by Tab. One that was only clicked must not take it from Pause.
  let tabbing = false;
  window.addEventListener('pointerdown', () => {
    tabbing = false;
  });
  window.addEventListener('keydown', (event) => {
    tabbing ||= event.key === 'Tab';
    // Many keyboards type [ and ] with AltGr, which can pass for Ctrl and Alt.
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    if (isShortcut || !isListening() || !/^([ -~]|Escape)$/.test(event.key)) return;
    const isOnControl = (event.target as Element).matches('button, summary, select, [type=checkbox], [type=radio]');
    if (event.key === ' ' && tabbing && isOnControl) return;
    event.preventDefault();
    press(event.key === 'Escape' ? event.key : event.key.toLowerCase());
  });
}
