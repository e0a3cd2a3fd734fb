// Shows the SVG that Python drew, and reports where the controls stand. It does no regression.
// `model` is anywidget's in a notebook; a slide deck passes one that looks frames up in a table.

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

function make(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (tag === "input" || tag === "button" || "tabindex" in attributes) {
    // JupyterLab and reveal.js would otherwise take the keys for themselves.
    node.setAttribute("data-lm-suppress-shortcuts", "true");
    node.addEventListener("keydown", (event) => {
      const presses = event.key === " " && (tag === "button" || node.type === "checkbox");
      if (presses || /^(Arrow|Home|End)/.test(event.key)) event.stopPropagation();
    });
  }
  node.append(...children);
  return node;
}

function button(text, action, attributes = {}) {
  const node = make("button", { type: "button", ...attributes }, text);
  node.addEventListener("click", action);
  return node;
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function paint(node, markup) {
  if (node.painted !== markup) node.innerHTML = node.painted = markup;
}

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const rescale = (value, [a, b], [c, d]) => c + ((value - a) / (b - a)) * (d - c);
const brief = (value) => String(Number(value.toPrecision(4)));

function nearest(items, distance) {
  return items.reduce((best, item, i) => (distance(item) < distance(items[best]) ? i : best), 0);
}

// Each builder returns a control's element, and a function that shows a value on it.
const builders = {
  slider(control, { set }) {
    const { name, label, values, texts } = control;
    const input = make("input", { type: "range", max: values.length - 1, "aria-label": label });
    const text = make("span", { class: "ll-value" });
    text.style.minWidth = `${Math.max(...texts.map((each) => each.length))}ch`;
    input.addEventListener("input", () => set(name, values[input.valueAsNumber]));
    const show = (value) => {
      const index = (input.value = nearest(values, (each) => Math.abs(each - value)));
      write(text, values[index] === value ? texts[index] : brief(value));
      input.setAttribute("aria-valuetext", text.textContent);
    };
    return [make("label", {}, label, input, text), show];
  },

  choice({ name, label, values }, { set }) {
    const group = `ll-${Math.random().toString(36).slice(2)}`;
    const inputs = values.map(() => make("input", { type: "radio", name: group }));
    inputs.forEach((input, i) => input.addEventListener("change", () => set(name, values[i])));
    const options = inputs.map((input, i) => make("label", {}, input, values[i]));
    const node = make("div", { role: "radiogroup", "aria-label": label }, label, ...options);
    return [node, (value) => (inputs[values.indexOf(value)].checked = true)];
  },

  toggle({ name, label }, { set }) {
    const input = make("input", { type: "checkbox" });
    input.addEventListener("change", () => set(name, input.checked));
    return [make("label", {}, input, label), (value) => (input.checked = value)];
  },

  again({ name, label, values }, { get, set }) {
    const next = () => set(name, values[(values.indexOf(get(name)) + 1) % values.length]);
    return [make("div", {}, button(label, next)), () => {}];
  },

  player({ name, label, initial: first, last, perSecond }, { get, set, root, cleanups }) {
    let timer = null;
    const pause = () => {
      clearInterval(timer);
      timer = null;
      write(play, "Play");
      root.querySelector(".ll-says").setAttribute("aria-live", "polite");
    };
    const go = (step) => {
      pause();
      set(name, clamp(step, first, last));
    };
    const advance = () => {
      set(name, Math.min(last, get(name) + 1));
      if (get(name) === last) pause();
    };
    const play = button("Play", () => {
      if (timer) return pause();
      if (get(name) === last) set(name, first);
      timer = setInterval(advance, 1000 / perSecond);
      write(play, "Pause");
      root.querySelector(".ll-says").setAttribute("aria-live", "off");
    }, { class: "ll-play" });
    const back = button("‹", () => go(get(name) - 1), { "aria-label": "Step back" });
    const forward = button("›", () => go(get(name) + 1), { "aria-label": "Step forward" });
    const input = make("input", { type: "range", min: first, max: last, "aria-label": label });
    const text = make("span", { class: "ll-value" });
    text.style.minWidth = `${String(last).length}ch`;
    input.addEventListener("input", () => go(input.valueAsNumber));
    cleanups.push(pause);
    const node = make("div", {}, play, back, forward, make("label", {}, label, input, text));
    return [node, (value) => write(text, (input.value = String(value)))];
  },

  // A deck's handle also has `stops`: for each axis, the only places that frames exist for.
  handle({ name, label, panel, reach, stops }, { get, set, panels }) {
    const { node: host, spec, handles } = panels[panel];
    const free = [0, 1].filter((axis) => reach[axis].length === 2);
    const node = make("div", {
      class: "ll-handle", tabindex: 0, role: "slider", "aria-label": label,
      "aria-valuemin": reach[free[0]][0], "aria-valuemax": reach[free[0]][1],
      "data-moves": free.map((axis) => "xy"[axis]).join(""),
    });
    const place = () => reach.map(([fixed], axis) => [get(name)].flat()[free.indexOf(axis)] ?? fixed);
    const stopNear = (axis, at) => nearest(stops[axis], (each) => Math.abs(each - at));
    const moveTo = (point) => {
      const parts = free.map((axis) =>
        stops ? stops[axis][stopNear(axis, point[axis])] : clamp(point[axis], ...reach[axis]));
      set(name, parts.length === 2 ? parts : parts[0]);
    };
    node.addEventListener("keydown", (event) => {
      const point = place();
      if (event.key in ARROWS) {
        const [asked, sign] = ARROWS[event.key];
        const axis = free.includes(asked) ? asked : free[0];
        const [low, high] = reach[axis];
        point[axis] = stops
          ? stops[axis][stopNear(axis, point[axis]) + sign] ?? point[axis]
          : point[axis] + (sign * (high - low)) / (event.shiftKey ? 20 : 200);
      } else if (event.key === "Home" || event.key === "End") {
        for (const axis of free) point[axis] = reach[axis][event.key === "End" ? 1 : 0];
      } else return;
      event.preventDefault();
      moveTo(point);
    });
    handles.push({ node, moveTo });
    host.append(node);
    const show = () => {
      const point = place();
      const [left, top] = point.map((at, axis) =>
        `${(100 * rescale(at, spec.limits[axis], spec.pixels[axis])) / spec.size[axis]}%`);
      Object.assign(node.style, { left, top });
      node.setAttribute("aria-valuenow", point[free[0]]);
      node.setAttribute("aria-valuetext", free.map((axis) => brief(point[axis])).join(", "));
    };
    return [null, show];
  },
};

function buildPanel(spec) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${spec.size.join(" ")}`);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", spec.summary);
  svg.innerHTML = spec.svg;
  const node = make("div", { class: "ll-panel" }, svg);
  const handles = [];

  // Pressing anywhere on a panel takes hold of its nearest handle.
  node.addEventListener("pointerdown", (down) => {
    if (!handles.length || down.button) return;
    if (down.pointerType === "touch" && !down.target.matches(".ll-handle")) return;
    const held = handles[nearest(handles, (handle) => {
      const box = handle.node.getBoundingClientRect();
      return Math.hypot(box.x + box.width / 2 - down.clientX, box.y + box.height / 2 - down.clientY);
    })];
    const follow = (event) => {
      const box = svg.getBoundingClientRect();
      const parts = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
      held.moveTo(parts.map((part, axis) =>
        rescale(part * spec.size[axis], spec.pixels[axis], spec.limits[axis])));
    };
    down.preventDefault();
    held.node.focus({ preventScroll: true });
    node.setPointerCapture(down.pointerId);
    node.onpointermove = follow;
    node.onlostpointercapture = () => (node.onpointermove = null);
    follow(down);
  });

  const moving = svg.querySelector(".ll-moving");
  const draw = (marks) => {
    while (moving.children.length < marks.length) moving.append(document.createElementNS(SVG, "g"));
    [...moving.children].forEach((group, i) => paint(group, marks[i] ?? ""));
  };
  return { node, spec, handles, draw };
}

function render({ model, el }) {
  const spec = model.get("_spec");
  const player = spec.controls.find((control) => control.kind === "player");
  const panels = spec.panels.map(buildPanel);
  const part = (name, attributes) => make("div", { class: `ll-${name}`, ...attributes });
  const [bar, legend, numbers, note] = ["controls", "legend", "numbers", "note"].map((name) => part(name));
  const says = part("says", { "aria-live": "polite" });
  const error = part("error", { role: "alert" });
  const reset = () => {
    for (const control of spec.controls) model.set(control.name, control.initial);
    model.save_changes();
  };
  const root = make("div", { class: "ll-explorer", role: "group", "aria-label": spec.title },
    make("div", { class: "ll-head" },
      make("div", {}, make("strong", {}, spec.title), " ", make("span", {}, spec.prompt)),
      button("Reset", reset, { class: "ll-reset" })),
    make("div", { class: "ll-description" }, spec.description),
    bar,
    make("div", { class: "ll-body", "data-count": panels.length },
      make("div", { class: "ll-panels" }, ...panels.map((panel) => panel.node)),
      make("div", { class: "ll-readout" }, legend, numbers, says, error, note)));
  write(note, spec.note);

  // A film is every frame of the animation for one setting of the other controls.
  let film = null, filmTimer, syncTimer;
  const get = (name) => model.get(name);
  const setting = (read) =>
    JSON.stringify(spec.controls.filter((control) => control !== player).map(({ name }) => read(name)));
  const hasFilm = () => film?.setting === setting(get);
  const askForFilm = () => {
    clearTimeout(filmTimer);
    if (player && !hasFilm()) filmTimer = setTimeout(() => model.send("film"), 250);
  };

  const draw = () => {
    const frame = hasFilm() ? film.frames[get(player.name) - player.initial] : get("_frame");
    panels.forEach((panel, i) => panel.draw(frame.layers[i]));
    paint(legend, frame.legend);
    numbers.replaceChildren(...frame.numbers.map(([name, value]) =>
      make("div", {}, make("span", {}, name), " ", make("strong", {}, value))));
    write(says, frame.says);
    write(error, frame.error);
    root.dataset.film = hasFilm();
  };

  const set = (name, value) => {
    model.set(name, value);
    clearTimeout(syncTimer);
    if (name === player?.name && hasFilm()) syncTimer = setTimeout(() => model.save_changes(), 150);
    else model.save_changes();
  };

  const cleanups = [() => clearTimeout(filmTimer)];
  const listen = (event, action) => {
    model.on(event, action);
    cleanups.push(() => model.off(event, action));
  };
  for (const control of spec.controls) {
    const [node, show] = builders[control.kind](control, { get, set, root, panels, cleanups });
    if (node) bar.append(node);
    show(get(control.name));
    listen(`change:${control.name}`, () => {
      show(get(control.name));
      if (hasFilm()) draw();
      else if (control !== player) askForFilm();
    });
  }
  listen("change:_frame", draw);
  listen("msg:custom", ({ values, frames }) => {
    film = { setting: setting((name) => values[name]), frames };
    draw();
    askForFilm();
  });

  el.append(root);
  draw();
  askForFilm();
  return () => cleanups.forEach((cleanup) => cleanup());
}

export default { render };
