// Draws the diagram, and a state on it. A box shows a bounded number of dots and counts the rest, so
// a frame costs the same however long the queues are.

const CLASS_COLOURS = ["#0072b2", "#d55e00", "#007f5f", "#b0508f", "#8a6d00", "#5b4bb7", "#1791a8",
                       "#a4243b"];
const NO_CLASS_COLOUR = "#52606d";
const PITCH = 20, TITLE_HEIGHT = 26, QUEUE_COLUMNS = 4, SERVER_COLUMNS = 3, MOST_SERVERS = 12;
const PROCESS_ROWS = 6, ROW_HEIGHT = 19, MOST_LEAVING = 60, MOST_STACKED = 4;
const colourOf = (stay) => CLASS_COLOURS[stay.classId] ?? NO_CLASS_COLOUR;

function addShape(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const ruler = document.createElement("canvas").getContext("2d");
function fitted(text, width, font) {
  ruler.font = `${font} system-ui, sans-serif`;
  const letters = [...text];
  if (ruler.measureText(text).width <= width) return text;
  // The end of a name tells the members of an array apart.
  const tail = letters.splice(-5).join("");
  while (letters.length && ruler.measureText(`${letters.join("")}…${tail}`).width > width)
    letters.pop();
  return `${letters.join("")}…${tail}`;
}

function wordActivity({ activity, place, line }) {
  const at = model.boxes[place]?.name;
  switch (activity) {
    case Activity.HOLDING: return tr(`espere, linha ${line}`, `holds, line ${line}`);
    case Activity.JOINING: return tr(`junte, linha ${line}`, `joins, line ${line}`);
    case Activity.AWAITING: return tr(`aguarde, linha ${line}`, `awaits, line ${line}`);
    case Activity.ON_CONDITION: return tr(`condição em ${at}`, `condition in ${at}`);
    case Activity.AT_CENTRE: return tr(`em ${at}`, `at ${at}`);
    case Activity.ACQUIRING: return tr(`espera ${at}`, `waits for ${at}`);
    case Activity.SENDING: return tr(`envia a ${at}`, `sends to ${at}`);
    case Activity.RECEIVING: return tr(`recebe de ${at}`, `receives from ${at}`);
    case Activity.ENDED: return tr("termina", "ends");
    default: return tr("pronto", "ready");
  }
}

const wordCounts = (now) => tr(`${queueLength(now)} na fila · ${now.serving.size} em serviço`,
                               `${queueLength(now)} queueing · ${now.serving.size} in service`);

// The most servers and processes that each box ever shows.
function findPeaks() {
  const state = emptyState(), peaks = model.boxes.map(() => 0);
  events.forEach((event, index) => {
    seek(state, index);
    for (const { box, server } of event.changes) {
      const { processes, serving, level } = state.boxes[box];
      peaks[box] = Math.max(peaks[box], processes.size, serving.size, server ?? 0, level);
    }
  });
  return peaks;
}

class Scene {
  constructor(svg) {
    this.svg = svg;
    this.arrows = findArrows();
    this.peaks = findPeaks();
  }

  measure(index) {
    const { kind, servers, shares } = model.boxes[index];
    if (kind === "team") return { width: BOX_WIDTH, height: 46 };
    if (index <= LOSS || kind === "source") return { width: ENDS_WIDTH, height: 46 };
    if (kind === "process") {
      const rows = Math.min(Math.max(this.peaks[index], 1), PROCESS_ROWS);
      return { width: BOX_WIDTH, height: TITLE_HEIGHT + rows * ROW_HEIGHT + 22, rows };
    }
    const wanted = kind !== "centre" ? 0 : (!shares && servers) || this.peaks[index] || 1;
    const slots = Math.min(wanted, MOST_SERVERS), columns = Math.min(slots, SERVER_COLUMNS);
    const rows = slots ? Math.ceil(slots / SERVER_COLUMNS) : 1;
    const queueColumns = slots ? QUEUE_COLUMNS + SERVER_COLUMNS - columns : 8;
    return { width: BOX_WIDTH, height: TITLE_HEIGHT + rows * 24 + 22, slots, columns, rows,
             queueColumns };
  }

  draw(screenWidth) {
    const linked = new Set([...this.arrows.values()].map((arrow) => arrow.to));
    const shown = [...model.boxes.keys()].filter((index) => index > LOSS || linked.has(index));
    this.boxes = new Map(shown.map((index) => [index, this.measure(index)]));
    const { width, height, isNarrow } = placeBoxes(this.boxes, this.arrows, screenWidth);
    const svg = this.svg, side = isNarrow ? Math.max(0, (300 - width) / 2) : 0;
    svg.replaceChildren();
    svg.classList.toggle("dense", isDense(this.arrows, this.boxes));
    svg.setAttribute("viewBox", `${-side} 0 ${width + 2 * side} ${height}`);
    // It grows to fill the screen, and scrolls rather than shrink past reading.
    svg.style.minHeight = `${height * Math.min(SMALLEST_SCALE, screenWidth / (width + 2 * side))}px`;
    svg.style.maxWidth = `${2.4 * (width + 2 * side)}px`;
    const marker = addShape(svg, "marker", { id: "tip", viewBox: "0 0 8 8", refX: 7, refY: 4,
                                             markerWidth: 6, markerHeight: 6, orient: "auto" });
    addShape(marker, "path", { d: "M0 0L8 4L0 8z" });
    for (const arrow of this.arrows.values()) {
      arrow.curves = curvesOf(arrow, this.boxes, isNarrow);
      const parts = arrow.curves.map((curve) => curve.map(({ x, y }) => `${x} ${y}`))
                                .map(([start, ...rest]) => `${start}C${rest.join(" ")}`);
      addShape(svg, "path", { class: arrow.loose ? "arrow loose" : "arrow",
                              d: `M${parts.join("L")}`, "marker-end": "url(#tip)" });
    }
    this.boxes.forEach((box, index) => this.drawBox(box, model.boxes[index]));
    this.dotLayer = addShape(svg, "g");
    this.dots = new Map();
  }

  drawBox(box, { kind, name }) {
    const { x, y, width, height } = box, middle = x + width / 2;
    const group = addShape(this.svg, "g", { class: `box ${kind}` });
    addShape(group, "title", {}, name);
    addShape(group, "rect", { class: "frame", x, y, width, height, rx: box.rows ? 7 : 20 });
    addShape(group, "text", { class: "name", x: middle, y: y + 18 },
             fitted(name, width - 14, "600 13px"));
    box.caption = addShape(group, "text", { class: "caption", x: middle, y: y + height - 8 });
    if (kind === "process") {
      box.lines = Array.from({ length: box.rows }, (_, row) =>
        addShape(group, "text", { class: "activity", x: x + 28, y: this.rowPlace(box, row).y + 4 }));
      return;
    }
    if (box.rows)
      addShape(group, "rect", { class: "queue", x: x + 6, y: y + TITLE_HEIGHT, rx: 3,
                                width: box.queueColumns * PITCH + 4, height: box.rows * 24 - 2 });
    box.servers = Array.from({ length: box.slots ?? 0 }, (_, slot) => {
      const place = this.serverPlace(box, slot);
      return addShape(group, "rect", { x: place.x - 11, y: place.y - 11, width: 22, height: 22,
                                       rx: 4 });
    });
  }

  rowPlace(box, row) {
    return { x: box.x + 16, y: box.y + TITLE_HEIGHT + (row + 0.5) * ROW_HEIGHT };
  }

  serverPlace(box, slot) {
    return { x: box.x + box.width - 18 - 24 * (box.columns - 1 - (slot % box.columns)),
             y: box.y + TITLE_HEIGHT + 11 + 24 * Math.floor(slot / box.columns) };
  }

  // The head of the queue is beside the servers.
  queuePlace(box, position) {
    return { x: box.x + 18 + PITCH * (box.queueColumns - 1 - Math.floor(position / box.rows)),
             y: box.y + TITLE_HEIGHT + 11 + 24 * (position % box.rows) };
  }

  showQueue(box, stays, places) {
    let position = 0;
    for (const stay of stays) {
      if (position === box.queueColumns * box.rows) break;
      places.set(stay, this.queuePlace(box, position++));
    }
  }

  showCentre(box, { shares, countsIdle }, now, places) {
    this.showQueue(box, now.waiting, places);
    const served = box.servers.map(() => []);
    let position = 0;
    for (const [stay, server] of now.serving) served[shares ? position++ : server - 1]?.push(stay);
    let spare = now.level < 0 || (shares && now.level) ? Infinity : now.level - (countsIdle ? 0 : now.serving.size);
    for (const server of countsIdle ? [] : now.broken) spare -= server <= now.level && !served[server - 1]?.length;
    box.servers.forEach((shape, slot) => {
      const [stay] = served[slot];
      const isBroken = now.broken.has(slot + 1);
      const state = isBroken ? "broken" : now.blocked.has(stay) ? "blocked" : stay ? "busy"
                  : spare-- > 0 ? "idle" : "off";
      shape.setAttribute("class", `server ${state}`);
      // The members of a batch are stacked on their server.
      const { x, y } = this.serverPlace(box, slot), shown = served[slot].slice(0, MOST_STACKED);
      shown.forEach((member, depth) => places.set(member, { x: x + 2 * depth, y: y - 2 * depth }));
    });
    return wordCounts(now);
  }

  showProcesses(box, now, places) {
    const changes = [...now.processes.values()];
    box.lines.forEach((line, row) => {
      const change = changes[row];
      if (change) places.set(change.stay, this.rowPlace(box, row));
      if (line.change !== change)
        setText(line, change ? fitted(wordActivity(change), box.width - 34, "11px") : "");
      line.change = change;
    });
    return tr(`processos vivos: ${changes.length}`, `live processes: ${changes.length}`);
  }

  // The dots in a semaphore are the processes that wait there; those in a channel are messages.
  showPassive(box, index, state, places) {
    const now = state.boxes[index], isChannel = model.boxes[index].kind === "channel";
    const stays = [];
    box.messages ??= Array.from({ length: box.queueColumns }, () => ({ from: -1, box: index }));
    if (isChannel) stays.push(...box.messages.slice(0, now.count));
    for (const other of isChannel || !now.count ? [] : state.boxes)
      for (const change of other.processes.values())
        if (change.place === index)
          stays.push((change.waiter ??= { ...change.stay, from: change.box, to: change.box,
                                          box: index, goesOn: false }));
    this.showQueue(box, stays, places);
    return isChannel ? tr(`mensagens: ${now.count}`, `messages: ${now.count}`)
                     : tr(`valor ${now.level} · ${now.count} na fila`,
                          `value ${now.level} · ${now.count} queueing`);
  }

  showBox(box, index, state, places) {
    const spec = model.boxes[index], now = state.boxes[index];
    switch (spec.kind) {
      case "centre": return this.showCentre(box, spec, now, places);
      case "process": return this.showProcesses(box, now, places);
      case "semaphore":
      case "channel": return this.showPassive(box, index, state, places);
      case "team": return tr(`servidores em uso: ${now.level}`, `servers in use: ${now.level}`);
      case "group":
        this.showQueue(box, now.waiting, places);
        return wordCounts(now);
      default: return String(now.passed);
    }
  }

  way(from, to) {
    const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
    const arrow = this.arrows.get(`${from}>${to}`);
    if (arrow)
      return arrow.curves.flatMap((curve) => [0, 0.2, 0.4, 0.6, 0.8, 1].map((t) => pointOnCurve(curve, t)));
    return [from, to].filter((index) => this.boxes.has(index))
                     .map((index) => middle(this.boxes.get(index)));
  }

  addDot(stay, way) {
    const shape = addShape(this.dotLayer, "g", { class: "dot" });
    addShape(shape, "circle", { r: 8.5, fill: colourOf(stay) });
    const number = stay.customer || stay.process;
    if (number && !(stay.owner >= 0 && stay.classId < 0))
      addShape(shape, "text", { y: 3.2 }, String(number % 100));
    const dot = { shape, way, progress: 0 };
    this.dots.set(stay, dot);
    return dot;
  }

  // `passing` holds the changes since the last state, or is null for a jump, which nothing follows.
  show(state, passing) {
    const places = new Map();
    this.boxes.forEach((box, index) => setText(box.caption, this.showBox(box, index, state, places)));
    // Those who never got a dot: turned away, or too far back in a queue.
    for (const { letter, stay } of passing ?? [])
      if ("LN".includes(letter) && !this.dots.has(stay) && this.dots.size < places.size + MOST_LEAVING)
        Object.assign(this.addDot(stay, []), { at: this.way(stay.from, stay.box)[0] });
    for (const [stay, dot] of this.dots) {
      if (places.has(stay) || (dot.isLeaving && passing)) continue;
      const box = state.boxes[stay.box];
      const stays = box.waiting.has(stay) || box.serving.has(stay) || box.processes.has(stay);
      if (passing && !stays && !stay.goesOn && stay.to >= 0 && dot.at) {
        Object.assign(dot, { way: [dot.at, ...this.way(stay.box, stay.to)], progress: 0,
                             isLeaving: true });
      } else {
        dot.shape.remove();
        this.dots.delete(stay);
      }
    }
    for (const [stay, place] of places) {
      const isNew = !this.dots.has(stay);
      const dot = isNew ? this.addDot(stay, []) : this.dots.get(stay), end = dot.way.at(-1);
      if (end && end.x === place.x && end.y === place.y) continue;
      const start = !passing ? [] : !isNew && dot.at ? [dot.at]
                  : stay.from >= 0 ? this.way(stay.from, stay.box) : [];
      Object.assign(dot, { way: [...start, place], progress: 0 });
    }
    this.move(0);
  }

  // Takes every dot this share of its way further. True while some dot has yet to arrive.
  move(share) {
    let isMoving = false;
    for (const [stay, dot] of this.dots) {
      if (dot.progress === 1) continue;
      dot.progress = dot.way.length > 1 ? Math.min(1, dot.progress + share) : 1;
      const position = dot.progress * (dot.way.length - 1), leg = Math.floor(position);
      const a = dot.way[leg], b = dot.way[leg + 1] ?? a, t = position - leg;
      dot.at = { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
      dot.shape.setAttribute("transform", `translate(${dot.at.x} ${dot.at.y})`);
      isMoving ||= dot.progress < 1;
      if (dot.progress === 1 && dot.isLeaving) {
        dot.shape.remove();
        this.dots.delete(stay);
      }
    }
    return isMoving;
  }
}
