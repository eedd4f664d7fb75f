// A scene's C++, in a dialog.
import { make, notify, part } from './page.js';

/** Opens it at the top of the file, unless the visitor has gone on to another scene by then. */
export async function showSource(name: string): Promise<void> {
  const file = `${name.replaceAll('-', '_')}.cpp`;
  try {
    const response = await fetch(`source/${file}.txt`);
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    const pieces = (await response.text()).split(/(\/\/.*)/);
    if (location.hash !== `#${name}`) return;
    part('file').textContent = `demos/scenes/${file}`;
    part('code').replaceChildren(...pieces.map((piece, i) => (i % 2 === 0 ? piece : make('i', {}, piece))));
    part<HTMLDialogElement>('source').showModal();
    part('code').scrollTo(0, 0);
    part('code').focus();
  } catch (error) {
    notify('The source could not be fetched. Check the connection, and try again.', error);
  }
}
