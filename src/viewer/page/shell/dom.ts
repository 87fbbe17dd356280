/** What an element can hold. A string is always text, never markup. */
export type Child = Node | string | false | undefined;

/** An element with properties, such as `className` and `onclick`, and children. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** A `div` of a class. */
export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element('div', { className }, ...children);
}

/** Replaces what `parent` holds. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

/** An SVG element with attributes. */
export function shape(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return fill(made, ...children);
}

/** One of the parts that index.html lays out. */
export function part(id: 'bar' | 'list' | 'stage' | 'panel'): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** Has the browser save `content` among its downloads. */
export function download(name: string, content: Blob | Uint8Array): void {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([Uint8Array.from(content)]));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets the user choose files. If they choose none, the promise is never settled. */
export function pickFiles({ multiple }: { multiple: boolean }): Promise<File[]> {
  const input = element('input', { type: 'file', multiple });
  input.click();
  return new Promise((resolve) => {
    input.onchange = (): void => resolve([...(input.files ?? [])]);
  });
}
