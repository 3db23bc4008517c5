import fc from "fast-check";

const of = (...choices) => fc.constantFrom(...choices);
/** A template literal whose holes are arbitraries. */
const text = (fixed, ...holes) => fc.tuple(...holes).map((parts) => String.raw({ raw: fixed }, ...parts));
const joined = (part, between, maxLength = 3) => fc.array(part, { maxLength }).map((parts) => parts.join(between));

const name = of("a", "b", "k", "v", "é", "a-b", "__proto__");
const gap = of("", "", "", " ", " /* c */ ");
const lines = of("", "", " ", "\n", "\r\n", " # c\n");
const number = of("0", "1", "1.50", "1e3", "007", "1e-7", "12345678901234567890123", "0.1234567890123456789", "1e400");
const plain = of(
  "a",
  " ",
  "  ",
  "$",
  "%",
  "$${",
  "%%{",
  "{",
  "}",
  "\\n",
  '\\"',
  "\\\\",
  "\\u00e9",
  "é",
  "e\u0301",
  "😀",
  "<",
);
const [open, close] = [of("{", "{", "{ ", "{~"), of("}", "}", " }", "~}")];

/** Text that is mostly a valid expression. */
export const { expression } = fc.letrec((tie) => {
  const inner = tie("expression");
  const parts = (piece, branch) =>
    joined(
      fc.oneof(
        { weight: 4, arbitrary: piece },
        { weight: 2, arbitrary: text`$${open}${inner}${close}` },
        text`%${open}if ${inner}${close}${branch}${fc.oneof(of(""), text`%{else}${branch}`)}%${open}endif${close}`,
        text`%${open}for ${of("v", "k, v")} in ${inner}${close}${branch}%{endfor${close}`,
      ),
      "",
      4,
    );
  const branch = joined(fc.oneof(plain, text`$${open}${name}${close}`), "");
  const step = fc.oneof(text`${gap}.${name}`, text`[${inner}]`, of("[0]", '["k"]', ".0", "[*]", ".*"));
  const condition = fc.oneof(of(""), text` if ${inner}`);
  return {
    expression: fc.oneof(
      { maxDepth: 3, depthSize: "small" },
      fc.oneof(name, number, of("true", "null", '"s"')),
      text`${fc.oneof(name, inner)}${joined(step, "", 4)}`,
      text`"${parts(plain, branch)}"`,
      text`(<<${of("", "-")}E\n${of("", "  ", "\t")}${parts(fc.oneof(plain, of("\n", "\n  ", "\r\n ", '"')), branch)}\n  E\n)`,
      text`[${lines}${joined(inner, ",")}${lines}]`,
      text`{${lines}${joined(text`${inner} ${of("=", ":")} ${inner}`, ",")}${lines}}`,
      text`${of("f", "p::q::f")}${gap}(${lines}${joined(inner, ", ")}${of("", "", "", "...")})`,
      text`(${lines}${inner})`,
      text`${of("-", "!")}${gap}${inner}`,
      text`${inner} ${of(..."|| && == != < <= > >= + - * / %".split(" "))} ${inner}`,
      text`${inner} ? ${inner} : ${inner}`,
      text`[for ${of("v", "k, v")} in ${inner} : ${inner}${condition}]`,
      text`{for v in ${inner} : ${inner} => ${inner}${of("", " ...")}${condition}}`,
    ),
  };
});

const { body } = fc.letrec((tie) => {
  const labels = joined(fc.oneof(name, text`"${joined(plain, "")}"`), " ", 2);
  const item = fc.oneof(
    { maxDepth: 2 },
    text`${name} = ${expression}${of("", " # c")}`,
    text`${name} ${labels} {\n${tie("body")}\n}`,
  );
  return { body: joined(item, "\n") };
});

export const file = fc
  .tuple(of("", "", "\ufeff"), body, of("\n", "\r\n"))
  .map(([mark, content, ending]) => mark + content.replace(/\r?\n/g, ending));

export const looseText = joined(
  fc.oneof(plain, of('"', '"', "\n", "\n ", "${a.b}", "${~a~}", "${", "<<", "[", "1", "true", "\ufffd", "\ud800")),
  "",
  6,
);
