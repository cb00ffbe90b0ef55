// One colour; with GRID, only along the lines between cells.
#include "vertex.glsl"

#ifdef VERTEX
void main() { emit_vertex(fetch_vertex()); }
#else
uniform vec4 u_color;
uniform vec4 u_grid;  // The origin, and cells in a unit.

float lines(vec2 cell) {
  vec2 width = fwidth(cell);
  vec2 pixels = abs(fract(cell + 0.5) - 0.5) / max(width, 1e-6);
  return (1.0 - min(min(pixels.x, pixels.y), 1.0)) * (1.0 - smoothstep(0.15, 0.45, max(width.x, width.y)));
}

void main() {
  out_color = u_color;
#ifdef GRID
  vec2 cell = (v_position.xy - u_grid.xy) * u_grid.zw;
  out_color.a *= max(lines(cell) * 0.55, lines(cell / 4.0));
#endif
}
#endif
