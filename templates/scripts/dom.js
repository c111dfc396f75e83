// What every script needs: making elements, with text as text, and keeping a view in the address.

mapsite.element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

mapsite.drawn = (tag, attributes, ...children) => {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
};

mapsite.clamp = (value, least, most) => Math.max(least, Math.min(value, most));

mapsite.recall = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** An empty value leaves the address. */
mapsite.remember = (values) => {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) history.replaceState(null, "", address);
};
