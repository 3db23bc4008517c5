// Deep comparisons cannot see a private field, so every secret would equal every other. Each distinct content therefore gets
// a number, which they can see. Unlike a digest it tells nothing of the content, and two contents never share one.

/** It keeps its number for as long as someone holds it. */
export interface Ticket {
  readonly number: number;
}

const tickets = new Map<string, WeakRef<Ticket>>();
let released: FinalizationRegistry<string> | undefined;
let issued = 0;

/** The same ticket for the same text, and a new one for no text. */
export function ticketFor(content: string | undefined): Ticket {
  if (content === undefined) return { number: ++issued };
  let ticket = tickets.get(content)?.deref();
  if (ticket) return ticket;
  ticket = { number: ++issued };
  tickets.set(content, new WeakRef(ticket));
  released ??= new FinalizationRegistry((key) => tickets.get(key)?.deref() ?? tickets.delete(key));
  released.register(ticket, content);
  return ticket;
}
