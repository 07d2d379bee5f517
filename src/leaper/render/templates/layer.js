// An SVG path of the given class that covers a square around each of the centres.
function layer(name, centres, [width, height]) {
  const square = ([x, y]) => `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z`;
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", name);
  path.setAttribute("d", centres.map(square).join(""));
  return path;
}
