#include "games/q3/formats/bsp.h"
#include "games/q3/formats/bsp_lumps.h"

namespace orogen::q3 {
namespace {

void write_vertex(Writer& out, const Vertex& vertex, const BspLayout& layout) {
  out.write(vertex.position);
  out.write(vertex.uv);
  out.array(std::span(vertex.lightmap_uv).first(layout.slots));
  out.write(vertex.normal);
  out.array(std::span(vertex.colors).first(layout.slots));
}

void write_surface(Writer& out, const BspSurface& surface, const BspLayout& layout) {
  out.i32(surface.shader);
  out.i32(surface.fog);
  out.write(surface.type);
  out.write(surface.vertices);
  out.write(surface.indices);
  if (layout.wide()) {
    out.write(surface.lightmap_styles);
    out.write(surface.vertex_styles);
  }
  out.array(std::span(surface.lightmaps).first(layout.slots));
  out.zeros(layout.slots * 8 + 8 + 3 * sizeof(Vec3));
  out.write(surface.normal);
  out.i32(surface.patch_width);
  out.i32(surface.patch_height);
}

void write_grid_light(Writer& out, const GridLight& light, const BspLayout& layout) {
  for (const Rgb& color : {light.ambient, light.directed}) {
    out.write(color);
    out.zeros((layout.slots - 1) * sizeof(Rgb));
  }
  if (layout.wide()) out.write(Styles{0, unused_style, unused_style, unused_style});
  out.u8(light.zenith);
  out.u8(light.azimuth);
}

void write_lump(Writer& out, const Bsp& bsp, Lump lump) {
  const BspLayout layout = layout_of(bsp.magic);
  switch (lump) {
    case Lump::entities: return out.c_string(bsp.entities);
    case Lump::shaders: return out.array(bsp.shaders);
    case Lump::planes: return out.array(bsp.planes);
    case Lump::nodes: return out.array(bsp.nodes);
    case Lump::leaves: return out.array(bsp.leaves);
    case Lump::leaf_surfaces: return out.array(bsp.leaf_surfaces);
    case Lump::leaf_brushes: return out.array(bsp.leaf_brushes);
    case Lump::models: return out.array(bsp.models);
    case Lump::brushes: return out.array(bsp.brushes);
    case Lump::indices: return out.array(bsp.indices);
    case Lump::fogs: return out.array(bsp.fogs);
    case Lump::lightmaps: return out.array(bsp.lightmaps);
    case Lump::brush_sides:
      for (const BrushSide& side : bsp.brush_sides) {
        out.write(side);
        if (layout.wide()) out.i32(-1);
      }
      return;
    case Lump::vertices:
      for (const Vertex& vertex : bsp.vertices) write_vertex(out, vertex, layout);
      return;
    case Lump::surfaces:
      for (const BspSurface& surface : bsp.surfaces) write_surface(out, surface, layout);
      return;
    case Lump::light_grid:
      for (const GridLight& light : bsp.light_grid) write_grid_light(out, light, layout);
      return;
    case Lump::light_array:
      for (size_t i = 0; i < bsp.light_grid.size(); ++i) out.u16(static_cast<uint16_t>(i));
      return;
    case Lump::visibility:
      if (bsp.cluster_count == 0) return;
      out.i32(bsp.cluster_count);
      out.i32(bsp.cluster_row_size);
      return out.bytes(bsp.visibility);
  }
}

}  // namespace

Bytes write_bsp(const Bsp& bsp) {
  const int lumps = layout_of(bsp.magic).lumps;
  Writer out;
  out.tag(bsp.magic);
  out.i32(bsp.version);
  out.zeros(lumps * sizeof(Span));
  for (int i = 0; i < lumps; ++i) {
    const size_t start = out.size();
    write_lump(out, bsp, static_cast<Lump>(i));
    out.patch(8 + i * sizeof(Span), Span{static_cast<int32_t>(start), static_cast<int32_t>(out.size() - start)});
    out.zeros((4 - out.size() % 4) % 4);
  }
  return out.take();
}

}  // namespace orogen::q3
