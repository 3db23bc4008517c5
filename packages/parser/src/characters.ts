export const TAB = 9;
export const LINE_FEED = 10;
export const RETURN = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const HASH = 35;
export const DOLLAR = 36;
export const PERCENT = 37;
export const STAR = 42;
export const PLUS = 43;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
export const BACKSLASH = 92;
export const OPEN_BRACE = 123;
export const TILDE = 126;
export const BYTE_ORDER_MARK = 0xfeff;

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;

const isAsciiNameStart = (code: number): boolean =>
  (code >= 97 && code <= 122) || code === 95 || (code >= 65 && code <= 90);

/** Unicode's White_Space, which differs from `\s` in U+0085 and U+FEFF. */
export const isWhitespace = (code: number): boolean =>
  code <= SPACE
    ? code === SPACE || (code >= TAB && code <= RETURN)
    : code >= 0x85 && /\p{White_Space}/u.test(String.fromCharCode(code));

const UNICODE_NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;

/** Where the name that begins at `start` ends; `start` itself if none begins there. */
export function endOfName(text: string, start: number): number {
  let end = start;
  let code = text.charCodeAt(end);
  if (isAsciiNameStart(code)) {
    do code = text.charCodeAt(++end);
    while (isAsciiNameStart(code) || isDigit(code) || code === MINUS);
  }
  if (!(code > 127)) return end;
  UNICODE_NAME.lastIndex = start;
  return UNICODE_NAME.test(text) ? UNICODE_NAME.lastIndex : start;
}

/** Whether text can be written without quotes as a name. */
export const isIdentifier = (text: string): boolean => text !== "" && endOfName(text, 0) === text.length;

/** Where the line that holds `offset` ends, before its line feed. */
export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}
