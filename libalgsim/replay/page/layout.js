// Boxes and arrows in, their places out. Boxes go in ranks along the routes: ranks are columns on a
// wide screen, which wrap like lines of text, and rows on a phone.

const BOX_WIDTH = 176, ENDS_WIDTH = 112, BOX_MARGIN = 14, SMALLEST_SCALE = 0.72;

// Each box stands one rank after the furthest that leads to it, arrows that close a cycle aside.
function rankBoxes(shown, arrows) {
  const onward = new Map(shown.map((index) => [index, []])), finished = [], seen = new Set();
  for (const { from, to } of arrows.values()) onward.get(from).push(to);
  function visit(index) {
    if (seen.has(index)) return;
    seen.add(index);
    onward.get(index).forEach(visit);
    finished.unshift(index);
  }
  for (const kind of ["source", "process"])
    shown.filter((index) => model.boxes[index].kind === kind).forEach(visit);
  shown.forEach(visit);

  const rank = new Map(shown.map((index) => [index, 0]));
  finished.forEach((from, position) => {
    for (const to of onward.get(from))
      if (finished.indexOf(to) > position) rank.set(to, Math.max(rank.get(to), rank.get(from) + 1));
  });
  // What nothing leads to stands just before its nearest destination, and the ways out stand last.
  const reached = new Set([...onward.values()].flat());
  for (const index of shown)
    if (!reached.has(index) && onward.get(index).length)
      rank.set(index, Math.min(...onward.get(index).map((to) => rank.get(to))) - 1);
  const last = Math.max(...rank.values());
  for (const index of shown) if (index <= LOSS) rank.set(index, last);

  const ranks = [];
  for (const index of shown) (ranks[rank.get(index)] ??= []).push(index);
  return ranks.filter(Boolean);
}

// An arrow that skips a rank gets a lane in it, so that it passes between the boxes and not behind
// them. Those to one box share their lanes. Returns the steps from each box or lane to the next.
function addLanes(ranks, arrows, sizes) {
  const rankOf = (index) => ranks.findIndex((rank) => rank.includes(sizes.get(index)));
  const steps = [];
  for (const arrow of arrows.values()) {
    const to = sizes.get(arrow.to);
    const skipped = isDense(arrows, sizes) ? [] : ranks.slice(rankOf(arrow.from) + 1, rankOf(arrow.to));
    arrow.lanes = skipped.map((rank) =>
      rank.find((lane) => lane.leadsTo === to) ?? rank[rank.push({ leadsTo: to, width: 0, height: 0 }) - 1]);
    const way = [sizes.get(arrow.from), ...arrow.lanes, to];
    way.slice(1).forEach((next, position) => steps.push([way[position], next]));
  }
  return steps;
}

const isDense = (arrows, boxes) => arrows.size > 2 * boxes.size;

// The barycentre method: each rank is sorted by where its neighbours stand in the one beside it.
function untangle(ranks, steps) {
  const placeIn = (rank, box) => (rank.indexOf(box) + 0.5) / rank.length;
  for (const sweep of [ranks, [...ranks].reverse(), ranks])
    sweep.slice(1).forEach((rank, before) => {
      const wanted = new Map(rank.map((box) => {
        const places = steps.filter((step) => step.includes(box)).flat()
          .filter((other) => sweep[before].includes(other)).map((other) => placeIn(sweep[before], other));
        return [box, places.length ? sum(places) / places.length : placeIn(rank, box)];
      }));
      rank.sort((a, b) => wanted.get(a) - wanted.get(b));
    });
}

function inParts(list, most) {
  const size = Math.ceil(list.length / Math.ceil(list.length / most));
  return Array.from({ length: Math.ceil(list.length / size) },
                    (_, part) => list.slice(part * size, (part + 1) * size));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function placeRanks(ranks, ranksPerBand, isNarrow) {
  const [along, length, across, breadth] =
    isNarrow ? ["y", "height", "x", "width"] : ["x", "width", "y", "height"];
  const rankGap = isNarrow ? 34 : 48, boxGap = isNarrow ? 10 : 16, bandGap = 44;
  const breadthOf = (rank) => sum(rank.map((box) => box[breadth] + boxGap)) - boxGap;

  const whole = { width: 0, height: 0, isNarrow };
  let bandStart = BOX_MARGIN + (isNarrow ? 0 : 14);
  for (const band of inParts(ranks, ranksPerBand)) {
    const bandBreadth = Math.max(...band.map(breadthOf));
    let position = BOX_MARGIN;
    for (const rank of band) {
      const rankLength = Math.max(...rank.map((box) => box[length]));
      let offset = bandStart + (bandBreadth - breadthOf(rank)) / 2;
      for (const box of rank) {
        if (box.leadsTo) box[length] = rankLength;
        box[along] = position + (rankLength - box[length]) / 2;
        box[across] = offset;
        offset += box[breadth] + boxGap;
      }
      position += rankLength + rankGap;
    }
    whole[length] = Math.max(whole[length], position - rankGap + BOX_MARGIN);
    whole[breadth] = bandStart + bandBreadth + BOX_MARGIN + (isNarrow ? 0 : 14);
    bandStart += bandBreadth + bandGap;
  }
  return whole;
}

// `sizes` maps a box to its { width, height }, and gains its x and y; each arrow gains its `lanes`.
// Returns the whole size.
function placeBoxes(sizes, arrows, screenWidth) {
  const isNarrow = screenWidth < 600;
  const ranks = rankBoxes([...sizes.keys()], arrows)
    .flatMap((rank) => inParts(rank, isNarrow ? 2 : 6))
    .map((rank) => rank.map((index) => sizes.get(index)));
  untangle(ranks, addLanes(ranks, arrows, sizes));
  // One band is the easiest to follow, so it takes more only to stay readable.
  let whole = { width: 1, height: 1, isNarrow };
  for (let bands = 1; bands <= ranks.length; bands++) {
    whole = placeRanks(ranks, Math.ceil(ranks.length / bands), isNarrow);
    if (isNarrow || screenWidth / whole.width >= SMALLEST_SCALE) break;
  }
  return whole;
}

// The four points of a cubic curve. One that goes back, or skips a rank, bows out to the side.
function curveBetween(from, to, isNarrow) {
  const turned = (box) => ({ x: box.y, y: box.x, width: box.height, height: box.width });
  if (isNarrow)
    return curveBetween(turned(from), turned(to), false).map(({ x, y }) => ({ x: y, y: x }));
  const bow = (x1, y1, x2, y2, side) =>
    [{ x: x1, y: y1 }, { x: x1, y: y1 + side }, { x: x2, y: y2 + side }, { x: x2, y: y2 }];
  const start = { x: from.x + from.width, y: from.y + from.height / 2 };
  const end = { x: to.x, y: to.y + to.height / 2 }, gap = end.x - start.x;
  if (gap > 0 && (gap < BOX_WIDTH || Math.abs(end.y - start.y) > 40))
    return [start, { x: start.x + gap / 2, y: start.y }, { x: end.x - gap / 2, y: end.y }, end];
  if (gap > 0) return bow(start.x - 24, from.y, end.x + 24, to.y, -34);
  if (to.x + to.width < from.x && Math.abs(end.y - start.y) > 40 && to.y < from.y + from.height + 40) {
    const side = end.y < start.y ? 1 : -1, x = to.x + to.width * 0.7, y = end.y + (side * to.height) / 2;
    const out = { x: from.x, y: start.y + side * 14 };
    return [out, { x: out.x - 30, y: out.y }, { x, y: y + side * 30 }, { x, y }];
  }
  const x1 = from.x + from.width * 0.6, x2 = to.x + to.width * 0.4, y1 = from.y + from.height;
  if (to.y < y1) return bow(x1, y1, x2, to.y + to.height, 34);
  const bend = Math.min(40, to.y - y1);
  return [{ x: x1, y: y1 }, { x: x1, y: y1 + bend }, { x: x2, y: to.y - bend }, { x: x2, y: to.y }];
}

// An arrow's curves, which straight lines join along its lanes.
function curvesOf(arrow, boxes, isNarrow) {
  const way = [boxes.get(arrow.from), ...arrow.lanes, boxes.get(arrow.to)];
  return way.slice(1).map((next, position) => curveBetween(way[position], next, isNarrow));
}

function pointOnCurve(curve, t) {
  const u = 1 - t, weights = [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
  return { x: sum(curve.map((point, i) => point.x * weights[i])),
           y: sum(curve.map((point, i) => point.y * weights[i])) };
}
