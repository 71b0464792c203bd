// Turn a plain textarea into a small Python editor. The textarea still holds the text, so undo,
// input methods, screen readers and the form all work as they do without this.

const INDENT = "    ";
const MAX_COLOURED_CHARS = 30000;

// Each kind of token, under the class that Pygments gives it.
const TOKENS = {
  c: /#.*/,
  s: /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
  k: /\b(?:False|None|True|and|as|assert|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)\b/,
  nf: /\b[A-Za-z_]\w*(?=\()/,
  mi: /\b\d+\.?\d*(?:e[-+]?\d+)?/,
};
const TOKEN = new RegExp(
  Object.entries(TOKENS).map(([kind, pattern]) => `(?<${kind}>${pattern.source})`).join("|"),
  "g",
);

function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

export function coloured(text) {
  if (text.length > MAX_COLOURED_CHARS) return text;
  const pieces = new DocumentFragment();
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    const kind = Object.keys(TOKENS).find((name) => match.groups[name] !== undefined);
    pieces.append(text.slice(end, match.index), element("span", kind, match[0]));
    end = match.index + match[0].length;
  }
  pieces.append(text.slice(end));
  return pieces;
}

export class Editor {
  #colours = element("pre", "colours");
  #numbers = element("pre", "line-numbers");
  #tabLeaves = false;
  #frame = 0;

  constructor(textarea) {
    this.textarea = textarea;
    this.#colours.ariaHidden = this.#numbers.ariaHidden = "true";
    textarea.before(this.#colours, this.#numbers);
    textarea.addEventListener("input", () => {
      // A paste can fire this once for each line.
      cancelAnimationFrame(this.#frame);
      this.#frame = requestAnimationFrame(() => this.#paint());
    });
    textarea.addEventListener("scroll", () => this.#follow());
    textarea.addEventListener("keydown", (event) => this.#key(event));
    // Someone who is tabbing through the page passes straight on, until they type or click.
    textarea.addEventListener("focus", () => (this.#tabLeaves = true));
    textarea.addEventListener("click", () => (this.#tabLeaves = false));
    this.#paint();
  }

  // Replace all the text. Undo takes that back, except for a text so long that it would be slow.
  replace(text) {
    this.textarea.focus();
    if (text.length <= MAX_COLOURED_CHARS) {
      this.#write(text, 0, this.textarea.value.length);
    } else {
      this.textarea.value = text;
      this.textarea.dispatchEvent(new Event("input"));
    }
    this.textarea.setSelectionRange(0, 0);
    this.textarea.scrollTo(0, 0);
  }

  #write(text, start, end) {
    this.textarea.setSelectionRange(start, end);
    // The one way to edit a textarea that keeps its undo history.
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  #paint() {
    const text = this.textarea.value;
    const short = text.length <= MAX_COLOURED_CHARS;
    this.textarea.parentElement.classList.toggle("coloured", short);
    this.#colours.replaceChildren(short ? coloured(text) : "");
    this.#numbers.textContent = text.split("\n").map((_, index) => index + 1).join("\n");
    this.#follow();
  }

  #follow() {
    const { scrollLeft, scrollTop } = this.textarea;
    this.#colours.style.translate = `${-scrollLeft}px ${-scrollTop}px`;
    this.#numbers.style.translate = `0 ${-scrollTop}px`;
  }

  #key(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Shift" || (event.key === "Tab" && this.#tabLeaves)) return;
    this.#tabLeaves = event.key === "Escape";

    const { value, selectionStart: start, selectionEnd: end } = this.textarea;
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    const before = value.slice(lineStart, start);
    if (event.key === "Tab" && start === end && !event.shiftKey) {
      this.#write(INDENT.slice(before.length % INDENT.length), start, end);
    } else if (event.key === "Tab") {
      this.#shiftLines(lineStart, event.shiftKey);
    } else if (event.key === "Enter") {
      const opensBlock = /^[^#]*:\s*(#.*)?$/.test(before);
      this.#write(`\n${before.match(/^\s*/)[0]}${opensBlock ? INDENT : ""}`, start, end);
    } else if (event.key === "Backspace" && start === end && /^ +$/.test(before)) {
      this.#write("", start - (before.length % INDENT.length || INDENT.length), end);
    } else {
      return;
    }
    event.preventDefault();
  }

  #shiftLines(from, outwards) {
    const { value, selectionStart: start, selectionEnd: end } = this.textarea;
    const last = end > start && value[end - 1] === "\n" ? end - 1 : end;
    const to = `${value}\n`.indexOf("\n", last);
    const lines = value.slice(from, to);
    const moved = outwards ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (moved === lines) return;
    this.#write(moved, from, to);
    const caret = Math.max(from, start + moved.length - lines.length);
    if (start === end) this.textarea.setSelectionRange(caret, caret);
    else this.textarea.setSelectionRange(from, from + moved.length);
  }
}
