// The records of recording.h in; the state of every box after any event out.
"use strict";

const model = JSON.parse(document.getElementById("model").textContent);
const tr = (portuguese, english) => (document.documentElement.lang === "en" ? english : portuguese);
const EXIT = 0, LOSS = 1;
const Activity = { ENDED: 0, READY: 1, HOLDING: 2, JOINING: 3, AT_CENTRE: 4, ACQUIRING: 5,
                   SENDING: 6, RECEIVING: 7, AWAITING: 8, ON_CONDITION: 9 };

// A stay is one customer's or one process's time in one box. Linking each to the one before tells
// where it came from and where it went, which the records leave unsaid.
function readEvents(records) {
  const events = [], atCentres = new Map(), processes = new Map(), latest = new Map();
  const openStays = new Map(); // by customer: several while its copies are out
  const sourceOf = (stay) => model.classes[stay.classId]?.source ?? -1;
  const unserved = new Set(records.filter(([letter]) => letter === "X").map((record) => record[1]));
  const wayOut = (customer) => (unserved.has(customer) ? LOSS : EXIT);
  let time = 0;

  function enter(stay) {
    const before = latest.get(stay.customer);
    if (!before) {
      stay.from = sourceOf(stay);
    } else {
      // The copies of a fork all come from the same box.
      const isCopy = before.left === undefined && before.entered === time && !before.process;
      stay.from = isCopy ? before.from : before.box;
      if (!isCopy) before.goesOn = true;
    }
    stay.entered = time;
    openStays.set(stay.customer, (openStays.get(stay.customer) ?? 0) + 1);
    latest.set(stay.customer, stay);
  }

  function leave(stay) {
    stay.left = time;
    stay.to = stay.owner >= 0 ? stay.owner : stay.customer ? wayOut(stay.customer) : -1;
    if (!stay.customer || stay.owner >= 0) return;
    openStays.set(stay.customer, openStays.get(stay.customer) - 1);
    stay.goesOn ||= openStays.get(stay.customer) > 0;
    if (!stay.goesOn) latest.set(stay.customer, stay);
  }

  function readProcess([box, number, activity, place, customer, classId, line]) {
    let stay = processes.get(number);
    if (!stay) {
      processes.set(number, (stay = { box, process: number, customer, classId, from: -1 }));
      if (customer) enter(stay);
    }
    if (activity === Activity.ENDED) {
      processes.delete(number);
      leave(stay);
    }
    return { letter: "P", box, stay, activity, place, line };
  }

  function readChange(letter, fields) {
    const [box, visitor, server] = fields;
    if (letter === "P") return readProcess(fields);
    if (letter === "V") return { letter, box, level: fields[1], count: fields[2] };
    if (letter === "F" || letter === "R") return { letter, box, server };
    if (letter === "N") {
      const [customer, classId] = fields.slice(1);
      return { letter, box, stay: { box, customer, classId, from: -1, to: wayOut(customer) } };
    }
    if (letter === "A") {
      const [customer, classId, owner] = fields.slice(2);
      const stay = { box, customer, classId, owner, from: owner };
      atCentres.set(visitor, stay);
      if (owner < 0) enter(stay);
      return { letter, box, stay };
    }
    return { letter, box, server, stay: atCentres.get(visitor) };
  }

  records.forEach(([letter, ...fields], index) => {
    if (letter === "T") {
      events.push({ time: (time = fields[0]), changes: [] });
      return;
    }
    const staysBlocked = letter === "E" && records[index + 1]?.[0] === "B";
    if (letter === "X" || staysBlocked) return;
    const change = readChange(letter, fields);
    if ("EULG".includes(letter)) leave(change.stay);
    events.at(-1).changes.push(change);
  });
  return events;
}

const events = readEvents(JSON.parse(document.getElementById("records").textContent));
const lastTime = events.at(-1).time;

function emptyState() {
  return {
    index: -1, // of the latest event applied
    boxes: model.boxes.map(() => ({
      waiting: new Set(), // stays, in order of arrival
      serving: new Map(), // from a stay to its server
      blocked: new Set(),
      broken: new Set(),
      processes: new Map(), // from a stay to its latest change
      level: 0, count: 0, passed: 0,
    })),
  };
}

function applyChange(state, change) {
  const { letter, stay } = change, box = state.boxes[change.box];
  switch (letter) {
    case "V": box.level = change.level; box.count = change.count; return;
    case "F": box.broken.add(change.server); return;
    case "R": box.broken.delete(change.server); return;
    case "B": box.blocked.add(stay); return;
    case "S": box.waiting.delete(stay); box.serving.set(stay, change.server); return;
    case "I": box.serving.delete(stay); box.waiting.add(stay); return;
  }
  const enters = letter === "A" || letter === "N" || (letter === "P" && !box.processes.has(stay));
  const source = letter === "N" ? change.box : stay.from;
  if (enters && model.boxes[source]?.kind === "source") state.boxes[source].passed++;
  if (letter === "A") {
    box.waiting.add(stay);
  } else if (letter === "P" && change.activity !== Activity.ENDED) {
    box.processes.set(stay, change);
  } else {
    for (const holder of [box.waiting, box.serving, box.blocked, box.processes]) holder.delete(stay);
    if (!stay.goesOn && (stay.to === EXIT || stay.to === LOSS)) state.boxes[stay.to].passed++;
  }
}

// Returns the state after that event: the one given, moved on, or a new one.
function seek(state, index) {
  if (index < state.index) state = emptyState();
  while (state.index < index)
    for (const change of events[++state.index].changes) applyChange(state, change);
  return state;
}

function eventAt(time) {
  let low = 0, high = events.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (events[middle].time <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

const queueLength = (box) => box.waiting.size + box.count;

// The queue of one box, or with -1 of all, after each event.
function queueSeries(boxIndex) {
  const state = emptyState();
  const boxes = boxIndex < 0 ? state.boxes : [state.boxes[boxIndex]];
  return events.map((event, index) => {
    seek(state, index);
    return boxes.reduce((sum, box) => sum + queueLength(box), 0);
  });
}

// The model's routes, and then the ways that were taken without one. Those of processes are `loose`.
function findArrows() {
  const arrows = new Map();
  function add(from, to, loose) {
    if (from >= 0 && to >= 0 && !arrows.has(`${from}>${to}`))
      arrows.set(`${from}>${to}`, { from, to, loose });
  }
  model.boxes.forEach((box, from) => box.to.forEach((to) => add(from, to, box.kind === "team")));
  for (const { letter, box, stay, place, activity } of events.flatMap((event) => event.changes)) {
    if (letter === "P" && activity === Activity.RECEIVING) add(place, box, true);
    else if (letter === "P") add(box, place, true);
    if (!stay) continue;
    if (stay.owner >= 0) add(stay.owner, box, true);
    else if (!stay.goesOn) add(box, stay.to, false);
  }
  return arrows;
}
