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

/** Says in plain words what is wrong, with any cause folded away. With no text, it takes the notice away. */
export function notify(text = '', cause?: unknown): void {
  part('message').textContent = text;
  part('cause').textContent = cause instanceof Error ? cause.message : `${cause ?? ''}`;
  Object.assign(part('details'), { hidden: cause === undefined, open: false });
  part('notice').hidden = text === '';
}

/** Hands the visitor a file. */
export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
