#include "games/wc3/formats/doo.h"

namespace orogen::wc3 {
namespace {

constexpr uint8_t solid_and_visible = 2;

struct DooLayout {
  int version = 0;
  int subversion = 0;
  bool has_skins = false;
};

DooLayout read_doo_header(Reader& reader, bool has_skins) {
  if (reader.tag() != "W3do") reader.fail("not a placement file, which starts with W3do");
  const DooLayout layout{reader.i32(), reader.i32(), has_skins};
  if (layout.version != 7 && layout.version != 8) reader.fail("version {} is not known; 7 and 8 are", layout.version);
  return layout;
}

Placement read_pose(Reader& reader, const DooLayout& layout) {
  Placement placement{.id = std::string(reader.tag()), .variation = reader.i32()};
  placement.z_offset = reader.position() + 8;
  placement.position = reader.read<Vec3>();
  placement.angle = reader.f32();
  placement.scale = reader.read<Vec3>();
  if (layout.has_skins) reader.skip(4);
  placement.pinned = (reader.u8() & 4) != 0;
  return placement;
}

void skip_records(Reader& reader, size_t size, std::string_view what) {
  reader.skip(reader.checked_count(reader.i32(), size, what) * size);
}

void skip_item_sets(Reader& reader) {
  for (size_t sets = reader.checked_count(reader.i32(), 4, "item sets"); sets > 0; --sets) {
    skip_records(reader, 8, "items");
  }
}

Placements read_doodad_records(Reader& reader, const DooLayout& layout) {
  Placements doodads;
  doodads.placed.resize(reader.checked_count(reader.i32(), 42, "doodads"));
  for (Placement& doodad : doodads.placed) {
    doodad = read_pose(reader, layout);
    doodad.life = reader.u8();
    if (layout.version == 8) {
      reader.skip(4);  // Item table.
      skip_item_sets(reader);
    }
    doodad.serial = reader.i32();
  }
  if (reader.at_end()) return doodads;
  reader.skip(4);
  doodads.special.resize(reader.checked_count(reader.i32(), 16, "special doodads"));
  for (SpecialDoodad& special : doodads.special) {
    special = {std::string(reader.tag()), reader.i32(), reader.read<glm::ivec2>()};
  }
  return doodads;
}

Placements read_unit_records(Reader& reader, const DooLayout& layout) {
  const bool expansion = layout.subversion > 10;
  Placements units;
  units.placed.resize(reader.checked_count(reader.i32(), 91, "units"));
  for (Placement& unit : units.placed) {
    unit = read_pose(reader, layout);
    unit.player = reader.i32();
    reader.skip(expansion ? 14 : 10);  // Two spare bytes, life, mana and an item table.
    skip_item_sets(reader);
    unit.gold = reader.i32();
    reader.skip(expansion ? 20 : 8);  // Target range, hero level and attributes.
    skip_records(reader, 8, "carried items");
    skip_records(reader, 12, "abilities");
    const int random_choice = reader.i32();
    if (random_choice == 0) reader.skip(4);
    if (random_choice == 1) reader.skip(8);
    if (random_choice == 2) skip_records(reader, 8, "random units");
    reader.skip(8);  // Colour and way gate.
    unit.serial = reader.i32();
  }
  return units;
}

using RecordReader = Placements (*)(Reader&, const DooLayout&);

Placements read_either_layout(ByteView bytes, std::string_view name, bool has_skins, RecordReader read_records) {
  std::optional<Placements> with_spare_bytes;
  std::optional<Error> first_error;
  for (const bool skins : {has_skins, !has_skins}) {
    try {
      Reader reader(bytes, name);
      Placements placements = read_records(reader, read_doo_header(reader, skins));
      if (reader.at_end()) return placements;
      if (skins == has_skins) with_spare_bytes = std::move(placements);
    } catch (const Error& error) {
      if (!first_error) first_error = error;
    }
  }
  if (!with_spare_bytes) throw Error(*first_error);
  return *with_spare_bytes;
}

Writer start_doo(const Placements& placements, bool expansion) {
  Writer writer;
  writer.tag("W3do");
  writer.array(expansion ? std::array{8, 11} : std::array{7, 9});
  writer.u32(placements.placed.size());
  return writer;
}

void write_pose(Writer& writer, const Placement& placement) {
  writer.tag(placement.id);
  writer.i32(placement.variation);
  writer.write(placement.position);
  writer.f32(placement.angle);
  writer.write(placement.scale);
  writer.u8(solid_and_visible);
}

}  // namespace

Placements read_doodads(ByteView bytes, std::string_view name, bool has_skins) {
  return read_either_layout(bytes, name, has_skins, read_doodad_records);
}

Placements read_units(ByteView bytes, std::string_view name, bool has_skins) {
  return read_either_layout(bytes, name, has_skins, read_unit_records);
}

Bytes write_doodads(const Placements& doodads, bool expansion) {
  Writer writer = start_doo(doodads, expansion);
  for (const Placement& doodad : doodads.placed) {
    write_pose(writer, doodad);
    writer.u8(doodad.life);
    if (expansion) writer.array(std::array{-1, 0});  // No item table, and no item sets.
    writer.i32(doodad.serial);
  }
  writer.i32(0);
  writer.u32(doodads.special.size());
  for (const SpecialDoodad& special : doodads.special) {
    writer.tag(special.id);
    writer.i32(special.variation);
    writer.write(special.cell);
  }
  return writer.take();
}

Bytes write_units(const Placements& units, bool expansion) {
  Writer writer = start_doo(units, expansion);
  for (const Placement& unit : units.placed) {
    write_pose(writer, unit);
    writer.i32(unit.player);
    writer.u16(0);
    writer.array(std::array{-1, -1});  // The usual life and mana.
    if (expansion) writer.i32(-1);     // No item table.
    writer.array(std::array{0, unit.gold});
    writer.f32(-1);                                       // The usual target range.
    writer.i32(1);                                        // Hero level.
    writer.zeros(expansion ? 20 : 8);                     // Attributes, items and abilities.
    writer.array(std::array{0, 1, -1, -1, unit.serial});  // Not random, with no colour or way gate.
  }
  return writer.take();
}

}  // namespace orogen::wc3
