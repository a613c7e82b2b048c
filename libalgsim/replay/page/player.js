// The page around the scene: the clock, the controls, the chart and the notes.

const SPEEDS = [0.25, 0.5, 1, 2, 5, 10, 30, 100, 300];
const INSTANTS_PER_SECOND = 1.5, INSTANTS_IN_CHART = 120, TRAVEL_SECONDS = 0.45;
const instants = new Set(events.map((event) => event.time)).size;
const usualGap = lastTime / Math.max(instants - 1, 1) || 1;
const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(9 * usualGap)), 1), 15);
const wordTime = (time) => `${time.toFixed(decimals)} ${model.unit}`.trim();

const frameSvg = () => Object.assign(document.createElement("div"), { innerHTML: "<svg></svg>" })
  .firstChild;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function wordChange(change) {
  const { letter, stay, server, level } = change, { name, kind } = model.boxes[change.box];
  if (letter === "V")
    return kind === "centre" ? tr(`turno de ${name}: ${level < 0 ? "∞" : level}`,
                                  `shift at ${name}: ${level < 0 ? "∞" : level}`) : "";
  if (letter === "F") return tr(`falha o servidor ${server} de ${name}`, `server ${server} of ${name} fails`);
  if (letter === "R") return tr(`volta o servidor ${server} de ${name}`, `server ${server} of ${name} is back`);
  if (letter === "P") return `${name} #${stay.process}: ${wordActivity(change)}`;
  const who = stay.owner >= 0 ? model.boxes[stay.owner].name
                              : tr(`cliente ${stay.customer}`, `customer ${stay.customer}`);
  const verb = {
    A: tr("chega a", "reaches"), S: tr("entra em serviço em", "starts service at"),
    E: tr("termina em", "finishes at"), L: tr("é perdido em", "is lost at"),
    G: tr("desiste de", "gives up on"), I: tr("volta à fila de", "queues again at"),
    B: tr("fica bloqueado em", "is blocked at"), U: tr("deixa", "leaves"),
    N: tr("vem de", "comes from"),
  }[letter];
  return `${who} ${verb} ${name}`;
}

function wordNotes() {
  const { isCut, grouped, mostProcesses, mostPassiveQueues, warmup, windowEnd, failure } = model;
  const count = events.length - 1, end = wordTime(lastTime), colours = CLASS_COLOURS.length;
  const crowded = [...scene.boxes].some(([index, box]) => box.slots === MOST_SERVERS &&
    Math.max(scene.peaks[index], model.boxes[index].servers) > MOST_SERVERS);
  return [
    isCut ? tr(`Só o começo da primeira replicação: ${count} eventos, até ${end}. O resto ficou de fora; --trace grava tudo.`,
               `Only the start of the first replication: ${count} events, up to ${end}. The rest is left out; --trace writes it all.`)
          : tr(`A primeira replicação${failure ? ", até o erro" : " inteira"}: ${count} eventos, até ${end}.`,
               `The first replication, ${failure ? "up to its error" : "whole"}: ${count} events, up to ${end}.`),
    warmup > 0 && tr(`O aquecimento vai até ${wordTime(warmup)}.`, `The warm-up lasts until ${wordTime(warmup)}.`),
    windowEnd !== null && windowEnd < lastTime &&
      tr(`A medição termina em ${wordTime(windowEnd)}; depois, só se espera a saída dos clientes medidos.`,
         `Measuring ends at ${wordTime(windowEnd)}; the run then only waits for the measured customers to leave.`),
    grouped && tr(`${grouped} centros, fontes, semáforos ou canais estão somados em caixas comuns.`,
                  `${grouped} stations, sources, semaphores or channels are added up in shared boxes.`),
    crowded && tr(`Cada centro desenha até ${MOST_SERVERS} servidores, e conta todos.`,
                  `Each station draws up to ${MOST_SERVERS} servers, and counts them all.`),
    mostProcesses && tr(`Só ${mostProcesses} dos processos vivos são seguidos.`,
                        `Only ${mostProcesses} of the live processes are followed.`),
    mostPassiveQueues && tr(`Só os primeiros ${mostPassiveQueues} semáforos e canais são contados.`,
                            `Only the first ${mostPassiveQueues} semaphores and channels are counted.`),
    model.classes.length > colours &&
      tr(`Só as primeiras ${colours} classes têm cor própria.`, `Only the first ${colours} classes have their own colour.`),
    tr("Uma fila desenha os mais antigos, por ordem de chegada, e conta todos. Cada cliente leva os dois últimos algarismos do seu número.",
       "A queue draws its oldest, in order of arrival, and counts them all. Each customer bears the last two digits of its number."),
    tr("Teclas: espaço toca e pausa; ← e → andam um evento; + e − mudam a velocidade; Home e End vão às pontas.",
       "Keys: space plays and pauses; ← and → step one event; + and − change the speed; Home and End go to either end."),
  ].filter(Boolean);
}

function addLegend(parent) {
  function addItem(name, tag, attributes) {
    const item = add(parent, "li"), svg = item.appendChild(frameSvg());
    svg.setAttribute("viewBox", "0 0 24 24");
    addShape(svg, tag, attributes);
    add(item, "bdi", { textContent: name, title: name });
  }
  model.classes.slice(0, CLASS_COLOURS.length).forEach(({ name }, classId) =>
    addItem(name || tr("clientes", "customers"), "circle",
            { cx: 12, cy: 12, r: 9, fill: colourOf({ classId }) }));
  const states = { idle: tr("livre", "idle"), busy: tr("ocupado", "busy"),
                   blocked: tr("bloqueado", "blocked"), broken: tr("quebrado", "broken"),
                   off: tr("fora do turno", "off duty") };
  if (model.boxes.some((box) => box.kind === "centre"))
    for (const [state, name] of Object.entries(states))
      addItem(name, "rect", { class: `server ${state}`, x: 2, y: 2, width: 20, height: 20, rx: 4 });
}

const screenful = add(document.body, "main"), header = add(screenful, "header");
add(header, "h1", { textContent: document.title });
const clock = add(header, "p", { id: "clock" });
const controls = add(screenful, "div", { id: "controls" });
const addButton = (id, textContent, onclick) => add(controls, "button", { id, textContent, onclick });
const playButton = addButton("play", "", () => setPlaying(!isPlaying));
addButton("back", tr("Anterior", "Back"), () => step(-1));
addButton("next", tr("Próximo", "Next"), () => step(1));
const speed = add(controls, "select", { id: "speed", ariaLabel: tr("Velocidade", "Speed") });
for (const factor of SPEEDS) speed.add(new Option(`${factor}×`, factor, false, factor === 1));
const slider = add(controls, "input", { id: "slider", type: "range", min: 0, max: events.length - 1,
                                        value: 0, ariaLabel: tr("Evento", "Event") });
const story = add(screenful, "p", { id: "story" });
const stage = add(screenful, "div", { id: "stage" });
const scene = new Scene(stage.appendChild(frameSvg()));
addLegend(add(screenful, "ul", { id: "legend" }));
const chartLabel = add(screenful, "label", { textContent: tr("Fila de ", "Queue at ") });
const charted = add(chartLabel, "select", { id: "charted" });
charted.add(new Option(tr("todo o modelo", "the whole model"), -1));
model.boxes.forEach(({ kind, name }, index) => {
  if (index > LOSS && kind !== "source" && kind !== "process") charted.add(new Option(name, index));
});
const chart = Object.assign(screenful.appendChild(frameSvg()), { id: "chart" });

let state = seek(emptyState(), 0), series = queueSeries(-1);
let time = 0, isPlaying = false, lastFrame = null;

function drawChart() {
  const { width, height } = chart.getBoundingClientRect(), left = 44, bottom = height - 20;
  const span = Math.min(INSTANTS_IN_CHART * usualGap * Math.max(1, speed.value / 10), lastTime) || 1;
  const start = Math.max(0, time - span), first = Math.min(eventAt(start), state.index);
  let top = 1;
  for (let index = first; index <= state.index; index++) top = Math.max(top, series[index]);
  const x = (at) => (left + Math.max(0, (at - start) / span) * (width - left - 2)).toFixed(1);
  const y = (length) => (bottom - (length / top) * (bottom - 8)).toFixed(1);
  let steps = `M${left} ${bottom}`;
  for (let index = first; index <= state.index; index++)
    if (index === first || series[index] !== series[index - 1])
      steps += `H${x(events[index].time)}V${y(series[index])}`;
  chart.replaceChildren();
  addShape(chart, "path", { class: "axis", d: `M${left} 4V${bottom}H${width}` });
  addShape(chart, "path", { class: "steps", d: `${steps}H${x(time)}V${bottom}` });
  addShape(chart, "text", { x: left - 5, y: 14, class: "end" }, String(top));
  addShape(chart, "text", { x: left - 5, y: bottom, class: "end" }, "0");
  addShape(chart, "text", { x: left, y: height - 4 }, start.toFixed(decimals));
  addShape(chart, "text", { x: width, y: height - 4, class: "end" }, (start + span).toFixed(decimals));
}

function showEvent(index, isJump) {
  const recent = events.slice(Math.max(state.index + 1, index - 20), index + 1);
  state = seek(state, index);
  scene.show(state, isJump ? null : recent.flatMap((event) => event.changes));
  slider.value = index;
  const words = index ? events[index].changes.slice(0, 6).map(wordChange).filter(Boolean) : [];
  setText(story, index ? `${index}. ${words.join("; ")}` : tr("Início", "Start"));
}

function showTime() {
  setText(clock, `t = ${wordTime(time)}`);
  drawChart();
}

function goTo(index, isJump) {
  time = events[index].time;
  showEvent(index, isJump);
  showTime();
  requestFrame();
}

function step(direction) {
  setPlaying(false);
  goTo(Math.min(Math.max(state.index + direction, 0), events.length - 1), direction !== 1);
}

function setPlaying(plays) {
  if (plays && state.index === events.length - 1) goTo(0, true);
  isPlaying = plays;
  setText(playButton, plays ? tr("Pausar", "Pause") : tr("Tocar", "Play"));
  story.ariaLive = plays ? "off" : "polite";
  requestFrame();
}

// Frames run only while something moves.
function requestFrame() {
  if (lastFrame !== null) return;
  lastFrame = performance.now();
  requestAnimationFrame(drawFrame);
}

function drawFrame() {
  const now = performance.now(), seconds = Math.min((now - lastFrame) / 1000, 0.1);
  if (isPlaying) {
    time = Math.min(time + seconds * speed.value * INSTANTS_PER_SECOND * usualGap, lastTime);
    if (eventAt(time) !== state.index) showEvent(eventAt(time), speed.value > 30);
    showTime();
    if (time === lastTime) setPlaying(false);
  }
  const travel = matchMedia("(prefers-reduced-motion)").matches
    ? 0 : TRAVEL_SECONDS / Math.sqrt(isPlaying ? speed.value : 1);
  const isMoving = scene.move(travel ? seconds / travel : 1);
  lastFrame = isPlaying || isMoving ? now : null;
  if (lastFrame !== null) requestAnimationFrame(drawFrame);
}

function changeSpeed(by) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), SPEEDS.length - 1);
}

const KEYS = {
  " ": () => setPlaying(!isPlaying),
  ArrowRight: () => step(1), ArrowLeft: () => step(-1),
  End: () => step(Infinity), Home: () => step(-Infinity),
  "+": () => changeSpeed(1), "=": () => changeSpeed(1), "-": () => changeSpeed(-1),
};
addEventListener("keydown", (press) => {
  const { key, target } = press;
  const isForControl = key === " " && (target.tagName === "BUTTON" || target.tagName === "SELECT");
  if (!KEYS[key] || isForControl || press.ctrlKey || press.altKey || press.metaKey) return;
  press.preventDefault();
  KEYS[key]();
});
slider.oninput = () => goTo(Number(slider.value), true);
charted.onchange = () => {
  series = queueSeries(Number(charted.value));
  drawChart();
};

function drawAll() {
  scene.draw(stage.clientWidth);
  showEvent(state.index, true);
  showTime();
}
addEventListener("resize", drawAll);
drawAll();
setPlaying(false);

if (model.failure) add(document.body, "pre", { id: "failure", textContent: model.failure });
const notes = add(document.body, "ul", { id: "notes" });
for (const note of wordNotes()) add(notes, "li", { textContent: note });
