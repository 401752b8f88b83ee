// The pictures on the cards, as SVG in a box of 100 by 140. Everything is a path, so no font is needed.

const RANKS = "A23456789TJQK";
const SUITS = "shcd"; // Colours alternate when a hand is sorted.

// Each suit is centred on the origin, about 100 across.
const SUIT_SHAPES = {
  h: "M0 46C-9 31-46 6-46-20c0-16 11-25 23-25 11 0 20 7 23 18 3-11 12-18 23-18 12 0 23 9 23 25C46 6 9 31 0 46Z",
  d: "M0-51Q17-22 40 0 17 22 0 51-17 22-40 0-17-22 0-51Z",
  s: "M0-50c10 20 44 38 44 61 0 14-10 21-21 21-8 0-15-4-19-11 1 13 5 21 13 27h-34c8-6 12-14 13-27-4 7-11 11-19 11-11 0-21-7-21-21 0-23 34-41 44-61Z",
  c: "M-11-6a22 22 0 1 1 22 0A22 22 0 1 1 4 17c1 16 5 25 13 31h-34c8-6 12-15 13-31A22 22 0 1 1-11-6Z",
};

// Each rank is a stroke in a box of 14 by 22.
const RANK_STROKES = {
  A: "M0 22 7 0l7 22M2.5 15.5h9",
  2: "M1 5.5C1 2 3.5 0 7 0s6 2.3 6 5.7C13 11.5 1.5 14.5 1 22h12.5",
  3: "M1.5 0h11L6 8.5c4.5-.3 7.5 2.5 7.5 6.5 0 4.5-3 7-6.7 7-2.8 0-5.1-1.5-6.1-4",
  4: "M10.5 22V0L0 15.7h14.5",
  5: "M12.5 0H3L1.8 10C3.2 8.7 5 8 7 8c4 0 6.5 3 6.5 7s-3 7-6.7 7c-2.8 0-5.1-1.5-6.1-4",
  6: "M11.5 1C6-1.8.7 2 .7 12v3.3a6.4 6.7 0 1 0 12.8 0 6.4 6.7 0 1 0-12.8 0",
  7: "M.5 0h13C9 7 6 14 5.5 22",
  8: "M7 10a5.4 5 0 1 1 .01 0M7 10a6.4 6 0 1 0 .01 0",
  9: "M2.5 21c5.5 2.8 10.8-1 10.8-11V6.7a6.4 6.7 0 1 0-12.8 0 6.4 6.7 0 1 0 12.8 0",
  T: "M-2.2 2 0 0v22M6.5 6c0-8 10-8 10 0v10c0 8-10 8-10 0Z",
  J: "M6.5 0H12v15.5c0 4.5-2 6.5-5.5 6.5S1 20 1 16.5",
  Q: "M.3 7.5c0-10 13.4-10 13.4 0v7c0 10-13.4 10-13.4 0ZM7.5 16l7.5 7.5",
  K: "M1.5 0v22M13 0 1.5 13.5M6 8.7 13.8 22",
};

const pairs = (...rows) => rows.flatMap((y) => [[37, y], [63, y]]);
const middles = (...rows) => rows.map((y) => [50, y]);
const PIPS = {
  2: middles(32, 108),
  3: middles(32, 70, 108),
  4: pairs(32, 108),
  5: [...pairs(32, 108), ...middles(70)],
  6: pairs(32, 70, 108),
  7: [...pairs(32, 70, 108), ...middles(51)],
  8: [...pairs(32, 70, 108), ...middles(51, 89)],
  9: [...pairs(26, 54, 86, 114), ...middles(70)],
  T: [...pairs(26, 56, 84, 114), ...middles(41, 99)],
};

const GOLD = "#eebf4f";
const SKIN = "#fde8cf";
const ROBES = { h: ["#c8323a", "#27508f"], d: ["#d4552c", "#1f6f68"], s: ["#27407a", "#c8323a"], c: ["#1f6b4c", "#c8323a"] };

const shape = (d, fill = "none") => `<path d="${d}" fill="${fill}"/>`;
const dot = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
const twice = (half) => `${half}<g transform="rotate(180 50 70)">${half}</g>`;

function pip(suit, x, y, size, upsideDown = false) {
  const scale = size / 100;
  const transform = `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`;
  return `<path d="${SUIT_SHAPES[suit]}" transform="${transform}" fill="currentColor" stroke="none"/>`;
}

const FACE = shape("M46.5 27h19v9c0 7-4.5 11.5-9.5 11.5S46.5 43 46.5 36Z", SKIN);
const FEATURES =
  shape("M49.5 31.8q2-1.3 4 0M58.5 31.8q2-1.3 4 0M56 34v4.5h-1.5") +
  dot(51.6, 34.2, 0.6, "#2a2433") +
  dot(60.4, 34.2, 0.6, "#2a2433");

// What sets each court card apart, given the trim colour of its suit.
const COURTS = {
  K: (trim) =>
    shape("M80.5 50V21l2.5-6 2.5 6v29Z", "#e3e9f0") +
    shape("M77 49h12v3h-4.5v9h-3v-9H77Z", GOLD) +
    shape("M46 26c-4 7-3 13-5.5 18 2 4 7 4 9 2h13c2 2 7 2 9-2C69 39 70 33 66 26Z", "#e9e6e0") +
    FACE +
    shape("M46.5 37c2 3 5 3.5 9.5 2.5 4.5 1 7.5.5 9.5-2.5 1 9-4 15-9.5 19-5.5-4-10.5-10-9.5-19Z", "#f7f5f0") +
    shape("M50.5 43.5q3.5-.3 5.5-3 2 2.7 5.5 3M54.3 44.6h3.4M53 48l1 3M59 48l-1 3") +
    shape("M46 24c0-12 20-12 20 0Z", trim) +
    shape("M45 27 42 14.5l8 6 6-8.5 6 8.5 8-6L67 27Z", GOLD) +
    shape("M44.5 24.5h23v4h-23Z", trim),
  Q: (trim) =>
    shape("M82 60V37M82 50q-6-1-6-7 6 1 6 7M82 46q6-1 6-7-6 1-6 7", "#4f9a63") +
    [0, 1, 2, 3, 4].map((n) => dot(82 + 3.6 * Math.sin(n * 1.257), 30 - 3.6 * Math.cos(n * 1.257), 2.7, "#e2606a")).join("") +
    dot(82, 30, 2, GOLD) +
    shape("M56 21c-15 0-12 17-16.5 27 0 6 7 8 11 4h11c4 4 11 2 11-4C68 38 71 21 56 21Z", "#a8622d") +
    shape("M52.5 44v5l-4 2.5q7.5 9 15 0l-4-2.5v-5Z", SKIN) +
    FACE +
    shape("M45.5 35c-1-15 22-15 21 0-2-4.5-7-5-10.5-9-3.5 4-8.5 4.5-10.5 9Z", "#a8622d") +
    `<path d="M53.3 42q1.5-1.4 2.7-.6 1.2-.8 2.7.6-2.7 2.8-5.4 0Z" fill="#c8323a" stroke="none"/>` +
    shape("M47 25 44.5 16l6.5 4 5-7 5 7 6.5-4L65 25q-9-3-18 0Z", GOLD) +
    dot(56, 20, 1.6, trim) +
    [[44.5, 15], [56, 12.5], [67.5, 15]].map(([x, y]) => dot(x, y, 1.4, "#fff")).join(""),
  J: (trim) =>
    shape("M81 61V25h2v36Z", "#a8622d") +
    shape("M82 13q6 9 0 15-6-6 0-15ZM78 29h8v2h-8Z", "#e3e9f0") +
    shape("M46 26c-3 6-3 11-4.5 15 1 4 6 4.5 8 2h13c2 2.5 7 2 8-2C69 37 69 32 66 26Z", GOLD) +
    shape("M47 47.5 51 44h10l4 3.5-3.5 6L56 49l-5.5 4.5Z", "#fff") +
    FACE +
    shape("M53.3 42q2.7 1.6 5.4 0") +
    shape("M50 21c-9-1-15-4-17-9.5 9-1 16 2 20 8Z", "#fff") +
    shape("M45 27c-5-6 3-11 14-11 12 0 15 6 8 11Z", trim) +
    shape("M45 25h22v3.5H45Z", GOLD),
};

function court(rank, suit) {
  const [robe, trim] = ROBES[suit];
  const body =
    `<g class="gin-robe">${shape("M15 78c4-9 9-15 15-21 5-5 11-8 18-9.5h16C75 50 83 54 85 62Z", robe)}</g>` +
    shape("M46 48h20l-4 19.4-14 3.3Z", trim) +
    shape("M42 49.5l5-2 4 22.4-5.5 1.3ZM70 49.3l-5-1.8-4 20 5.5-1.3Z", GOLD) +
    [[56, 60], [35, 60], [38, 66], [30, 67], [74, 57]].map(([x, y]) => dot(x, y, 1.3, GOLD)).join("");
  return `<path d="M28 9h59q4 0 4 4v69H72v49H13q-4 0-4-4V58h19Z" fill="#fbf3dc" stroke="#cfb574" stroke-width=".8"/>
    <g stroke="#2a2433" stroke-width=".7" stroke-linejoin="round" stroke-linecap="round">
      ${twice(body + COURTS[rank](trim) + FEATURES)}${shape("M14.4 75.6 84.4 59.6l1.2 4.8-70 16Z", GOLD)}
      ${dot(50, 70, 7.5, "#fff")}${pip(suit, 50, 70, 10)}
    </g>`;
}

function picture(rank, suit) {
  if (COURTS[rank]) return court(rank, suit);
  if (rank === "A") return pip(suit, 50, 70, suit === "s" ? 52 : 44);
  const size = "23".includes(rank) ? 26 : "9T".includes(rank) ? 19 : 21;
  return PIPS[rank].map(([x, y]) => pip(suit, x, y, size, y > 70)).join("");
}

function figure(rank) {
  return `<path d="${RANK_STROKES[rank]}" transform="translate(7.5 8.5)" fill="none" stroke="currentColor"
    stroke-width="3.7" stroke-linecap="round" stroke-linejoin="round"/>`;
}

const index = (rank, suit) => figure(rank) + pip(suit, 14.5, 45, 18);

const drawnFaces = new Map();

/** Return a new element for a card such as "Td". It is blank until `drawFaces`, since most are never used. */
const face = (card) => h("span", { class: `gin-face is-${card[1]}`, "data-face": card });

function drawing(card) {
  if (!drawnFaces.has(card)) {
    const [rank, suit] = card;
    const html = `<svg viewBox="0 0 100 140" aria-hidden="true">
      <g class="gin-picture">${picture(rank, suit)}</g>
      <g class="gin-index">${index(rank, suit)}</g>
      <g class="gin-foot" transform="rotate(180 50 70)">${index(rank, suit)}</g>
    </svg>`;
    drawnFaces.set(card, h("span", { html }).firstChild);
  }
  return drawnFaces.get(card).cloneNode(true);
}

function drawFaces(root) {
  for (const blank of root.querySelectorAll("[data-face]:not(:has(svg))")) blank.prepend(drawing(blank.dataset.face));
}

/** Return just a card's rank and suit, for the grid. */
function corner([rank, suit]) {
  const html = `<svg viewBox="0 4 29 30" aria-hidden="true">${figure(rank)}</svg>
    <svg viewBox="0 0 24 24" aria-hidden="true">${pip(suit, 12, 12, 18)}</svg>`;
  return h("span", { class: `gin-face is-${suit}`, html });
}

const back = () => h("span", { class: "gin-face gin-back" });
