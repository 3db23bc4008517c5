import { button } from "./dom.ts";

/** Draws a list of tabs, which is one stop for the Tab key and is walked with the arrows. */
export function drawTabs(
  list: HTMLElement,
  names: readonly string[],
  chosen: string,
  choose: (name: string) => void,
): void {
  const hadFocus = list.contains(document.activeElement);
  const tabs = names.map((name) =>
    button(name, { role: "tab", "aria-selected": String(name === chosen), tabindex: name === chosen ? 0 : -1 }, () =>
      choose(name),
    ),
  );
  const at = names.indexOf(chosen);
  list.replaceChildren(...tabs);
  list.onkeydown = (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    choose(names.at(to) as string);
  };
  const tab = tabs[at];
  if (hadFocus) tab?.focus();
  else if (tab) list.scrollLeft = tab.offsetLeft - list.offsetLeft + tab.offsetWidth - list.clientWidth;
}
