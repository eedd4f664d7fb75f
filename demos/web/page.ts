// Small helpers for the page.

/** An element of index.html. */
export function part<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** A new element. A child that is a string stays text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Says why something cannot run. With no text, it takes the notice away. */
export function notify(text = ''): void {
  part('notice').textContent = text;
  part('notice').hidden = text === '';
}

/** Hands the visitor a file. */
export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
