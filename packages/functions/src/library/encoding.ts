// Functions between text and encoded bytes.
import { encodeUtf8 } from "@terrace/values";
import { problem } from "../error.ts";
import { fromBase64, toBase64, utf8Text } from "../formats/bytes.ts";
import { charsetNamed } from "../formats/charsets.ts";
import { gunzip, gzip } from "../formats/gzip.ts";
import { define, defineOnText, Plain } from "../plain.ts";

const { string } = Plain;

export const base64encode = defineOnText("Encodes the UTF-8 bytes of a string in Base64.", (text) =>
  toBase64(encodeUtf8(text)),
);
export const base64decode = defineOnText("Decodes Base64 that holds UTF-8 text.", (text) =>
  utf8Text(fromBase64(text, 0), "the decoded data"),
);
export const base64gzip = defineOnText("Compresses a string with gzip, and encodes the result in Base64.", (text) =>
  toBase64(gzip(encodeUtf8(text))),
);
export const base64gunzip = defineOnText("Reverses `base64gzip`.", (text) =>
  utf8Text(gunzip(fromBase64(text, 0)), "the decompressed data"),
);

export const textencodebase64 = define({
  summary: "Encodes a string in a character encoding, and the result in Base64.",
  params: [
    { name: "string", type: string },
    { name: "encoding", type: string },
  ],
  returns: string,
  run(text, encoding) {
    const bytes = charsetNamed(encoding, 1).encode(text);
    if (!bytes) throw problem("the string has characters that the encoding lacks", 0);
    return toBase64(bytes);
  },
});

export const textdecodebase64 = define({
  summary: "Decodes Base64 that holds text in a character encoding.",
  params: [
    { name: "source", type: string },
    { name: "encoding", type: string },
  ],
  returns: string,
  run(source, encoding) {
    const text = charsetNamed(encoding, 1).decode(fromBase64(source, 0));
    if (text.includes("\ufffd")) throw problem("the decoded data is not valid in this encoding", 0);
    return text;
  },
});

export const urlencode = defineOnText("Escapes a string for use in the query of a URL.", (text) =>
  encodeURIComponent(text).replace(/[!'()*]|%20/g, (found) =>
    found === "%20" ? "+" : `%${found.charCodeAt(0).toString(16).toUpperCase()}`,
  ),
);

export const urldecode = defineOnText("Reverses `urlencode`.", (text) => {
  try {
    return decodeURIComponent(text.replaceAll("+", " "));
  } catch {
    throw problem("each % must start an escape, and the escapes must spell UTF-8", 0);
  }
});
