// The buttons and the notices, on either page. All text goes in as text.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const link = (text, address) => element("a", { href: address }, text);

export function button(text, act) {
  const made = element("button", { type: "button" }, text);
  made.addEventListener("click", async () => {
    made.disabled = true;
    try {
      await act();
    } finally {
      made.disabled = false;
    }
  });
  return made;
}

/** A button that asks for a zip, and hands it to `act`. */
export function fileButton(text, act) {
  const input = element("input", { type: "file", accept: ".zip", hidden: true });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (file) {
      await act(file);
    }
    input.value = ""; // so that the same file can be chosen again
  });
  return element(
    "span",
    {},
    button(text, () => input.click()),
    input,
  );
}

/** Hand bytes to the browser as a download. */
export function offer(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  element("a", { href, download: name }).click();
}

export class Panel {
  #row = element("div", { className: "work-row" });
  #where = element("span", { className: "work-where" });
  #list = element("div", { ariaLive: "polite" });
  #notices = new Map(); // by topic, so that a newer one replaces an older

  constructor(home) {
    const href = new URL("panel.css", import.meta.url);
    document.head.append(element("link", { rel: "stylesheet", href }));
    home.append(this.#row, this.#list);
  }

  /** Fill the row that is always there. */
  setRow(controls) {
    this.#row.replaceChildren(...controls, this.#where);
  }

  /** Say where the work is kept. */
  setWhere(text) {
    this.#where.textContent = text;
  }

  /** Say something that the student may put away. */
  tell(topic, text, ...controls) {
    const close = button("Close", () => this.clear(topic));
    this.#show(topic, "work-notice", text, [...controls, close]);
  }

  /** Say something that stays for as long as it is true. */
  warn(topic, text) {
    if (this.#notices.get(topic)?.textContent !== text) {
      this.#show(topic, "work-notice work-warning", text, []);
    }
  }

  clear(topic) {
    this.#notices.get(topic)?.remove();
    this.#notices.delete(topic);
  }

  #show(topic, className, text, controls) {
    this.clear(topic);
    const notice = element("div", { className }, element("span", {}, text), ...controls);
    this.#notices.set(topic, notice);
    this.#list.append(notice);
    notice.scrollIntoView({ block: "nearest" });
  }
}
