// <measured-box> tells its children a hundredth of its width and height, as --box-w and --box-h.
// Container units would do that, but they need iOS 16 or Chrome 105. Its size must not depend on its children.

const observer = new ResizeObserver((entries) => entries.forEach(({ target }) => target.measure()));

customElements.define(
  "measured-box",
  class extends HTMLElement {
    // The measures stand on a slot, where no redrawing of the box can wipe them.
    #slot = this.attachShadow({ mode: "open" }).appendChild(document.createElement("slot"));

    connectedCallback() {
      this.measure();
      observer.observe(this);
    }

    disconnectedCallback() {
      observer.unobserve(this);
    }

    measure() {
      this.#slot.style.setProperty("--box-w", `${this.clientWidth / 100}px`);
      this.#slot.style.setProperty("--box-h", `${this.clientHeight / 100}px`);
    }
  },
);
