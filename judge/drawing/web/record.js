"use strict";

const byId = (id) => document.getElementById(id);
const { parts, maps } = JSON.parse(byId("maps").textContent);
const sections = [...document.querySelectorAll("#phases > section")];
const last = sections.length - 1;
let current = 0;

// A phase is linked to by its label; where several share one, the later ones are numbered.
const uses = new Map();
const anchors = sections.map(({ dataset: { label } }) => {
  uses.set(label, (uses.get(label) ?? 0) + 1);
  return `#${encodeURIComponent(label)}${uses.get(label) > 1 ? `/${uses.get(label)}` : ""}`;
});

function show(index) {
  current = index;
  sections.forEach((section, each) => (section.hidden = each !== index));
  const map = maps[index] ?? [];
  // The parts are the judge's own markup, in which all text is already escaped.
  byId("map").innerHTML = map.map((number) => parts[number]).join("");
  byId("map").hidden = map.length === 0;
  const scores = sections[index].dataset.scores.split(" ");
  document.querySelectorAll(".score").forEach((cell, row) => (cell.textContent = scores[row]));
  byId("now").setAttribute("transform", `translate(${index * byId("now").dataset.step})`);
  byId("phase").selectedIndex = index;
  byId("link").href = anchors[index];
  byId("first").disabled = byId("previous").disabled = index === 0;
  byId("next").disabled = byId("last").disabled = index === last;
}

function go(index) {
  show(Math.max(0, Math.min(last, index)));
  history.replaceState(null, "", anchors[current]);
}

function followLink() {
  show(Math.max(0, anchors.indexOf(location.hash)));
}

function stepByKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(current + step);
  }
}

function pickFromChart(event) {
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("chart").getScreenCTM().inverse());
  go(Math.round((x - byId("now").getBBox().x) / byId("now").dataset.step));
}

function zoom(event) {
  const map = byId("map");
  const before = map.firstChild.getBoundingClientRect();
  map.classList.toggle("zoomed");
  const factor = map.firstChild.getBoundingClientRect().width / before.width;
  map.scrollLeft = (event.clientX - before.left) * factor - map.clientWidth / 2;
  map.scrollTop = (event.clientY - before.top) * factor - map.clientHeight / 2;
}

if (sections.length > 0) {
  byId("first").onclick = () => go(0);
  byId("previous").onclick = () => go(current - 1);
  byId("next").onclick = () => go(current + 1);
  byId("last").onclick = () => go(last);
  byId("phase").onchange = (event) => go(event.target.selectedIndex);
  byId("chart").onclick = pickFromChart;
  byId("map").onclick = zoom;
  addEventListener("keydown", stepByKey);
  addEventListener("hashchange", followLink);
  document.querySelector("nav").hidden = false;
  followLink();
}
