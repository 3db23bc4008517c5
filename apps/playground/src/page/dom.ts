// All that a visitor or a link wrote enters the page through these, as text nodes. Nothing is ever parsed as HTML.

type Child = Node | string | false | undefined;

function filled<Kind extends Element>(
  made: Kind,
  attributes: Record<string, string | number>,
  children: Child[],
): Kind {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export const element = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => filled(document.createElement(tag), attributes, children);

export const shape = (tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** An element of index.html. */
export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export const onClick = (id: string, act: () => unknown): void => byId(id).addEventListener("click", act);

export function button(
  label: string,
  attributes: Record<string, string | number>,
  act: () => unknown,
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", act);
  return made;
}

/** Says something above the editor, or with no text nothing. */
export const notify = (text = ""): void => byId("notice").replaceChildren(text);

const COLOURS: Record<string, string> = { 31: "red", 32: "green", 33: "yellow", 36: "cyan", 90: "dim" };

/** Text with the colour codes of `coloured`, drawn. */
export function painted(text: string): HTMLPreElement {
  const pre = element("pre");
  let [colour, weight] = ["", ""];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour's code starts with one
  for (const [index, part] of text.split(/\x1b\[(\d+)m/).entries()) {
    if (index % 2 === 0) pre.append(colour || weight ? element("span", { class: `${colour} ${weight}` }, part) : part);
    else if (part === "1" || part === "22") weight = part === "1" ? "bold" : "";
    else colour = COLOURS[part] ?? "";
  }
  return pre;
}

/** A line to type in, with a button. */
export function question(
  label: string,
  verb: string,
  ask: (text: string) => unknown,
): [HTMLFormElement, HTMLInputElement] {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = element("input", { "aria-label": label, placeholder: label, ...plain });
  const form = element("form", { class: "ask" }, input, element("button", {}, verb));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask(input.value.trim());
  });
  return [form, input];
}
