// Building and updating elements. Strings always become text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked", "selected"];

/** h("button.primary", {onclick, disabled, style: {"--x": 1}}, "text", child, [more]). Props may be left out. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);

/** The same for SVG elements. */
export const s = (selector, ...rest) => build((tag) => document.createElementNS(SVG, tag), selector, rest);

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  const { class: more, ...props } = rest[0]?.constructor === Object ? rest.shift() : {};
  const names = [...classes, more].flat().filter(Boolean);
  if (names.length) element.setAttribute("class", names.join(" "));
  element.append(...nodes(rest));
  element.props = props;
  for (const [name, value] of Object.entries(props)) setProp(element, name, value);
  return element;
}

function setProp(element, name, value) {
  // A handler's result is dropped: false would cancel the link or the form that the event came from.
  if (name.startsWith("on")) element[name] = value ? (event) => void value(event) : null;
  else if (name === "style")
    for (const [key, part] of Object.entries(value)) element.style.setProperty(key, part);
  else if (LIVE_PROPERTIES.includes(name)) element[name] = value;
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value != null && value !== false && name !== "key")
    element.setAttribute(name, value === true ? "" : value);
}

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

/** Replaces the children. */
export const fill = (parent, ...children) => parent.replaceChildren(...nodes(children));

/**
 * Makes the children look like the given ones, but keeps the elements that are there, and with them focus,
 * scrolling and transitions. An element is only reused for one with the same tag and `key`.
 */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((fresh, index) => {
    const old = [...parent.childNodes].slice(index).find((node) => sameKind(node, fresh));
    if (!old) return parent.insertBefore(fresh, parent.childNodes[index] ?? null);
    while (parent.childNodes[index] !== old) parent.childNodes[index].remove();
    if (old !== fresh) update(old, fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

const role = (node) => node.props?.key ?? node.classList?.[0];
const sameKind = (old, fresh) => old.nodeName === fresh.nodeName && role(old) === role(fresh);

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy forbids the style attribute, but not the style object.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  patch(old, [...fresh.childNodes]);
  for (const name of Object.keys({ ...old.props, ...fresh.props })) {
    const value = fresh.props?.[name];
    if (name.startsWith("on") || (LIVE_PROPERTIES.includes(name) && old[name] !== value))
      setProp(old, name, value ?? "");
  }
  old.props = fresh.props;
}

export const range = (count, from = 0) => Array.from({ length: count }, (_, index) => index + from);

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
