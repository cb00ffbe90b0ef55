// One triangle over the whole target, at the far plane.
VARYING vec2 v_screen;  // -1..1

#ifdef VERTEX
void main() {
  v_screen = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  gl_Position = vec4(v_screen, 1.0, 1.0);
}
#endif
