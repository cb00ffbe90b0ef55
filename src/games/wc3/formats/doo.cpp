#include "games/wc3/formats/doo.h"

namespace orogen::wc3 {
namespace {

bool has_item_tables(const DooLayout& units) { return units.subversion > 10; }

// The beta had none.
bool has_flags(const DooLayout& layout) { return layout.version > 6; }

DooLayout read_doo_header(Reader& reader, bool has_skins) {
  if (reader.tag() != "W3do") reader.fail("not a placement file, which starts with W3do");
  DooLayout layout{reader.i32(), reader.i32(), has_skins};
  if (layout.version < 6 || layout.version > 8) reader.fail("version {} is not known; 6, 7 and 8 are", layout.version);
  return layout;
}

Placement read_pose(Reader& reader, const DooLayout& layout) {
  Placement placement{.id = std::string(reader.tag()), .variation = reader.i32()};
  placement.position = reader.read<Vec3>();
  placement.angle = reader.f32();
  placement.scale = reader.read<Vec3>();
  if (layout.has_skins) placement.skin = reader.tag();
  if (placement.skin == placement.id) placement.skin.clear();
  if (has_flags(layout)) placement.flags = reader.u8();
  return placement;
}

void write_pose(Writer& writer, const Placement& placement, const DooLayout& layout) {
  writer.tag(placement.id);
  writer.i32(placement.variation);
  writer.write(placement.position);
  writer.f32(placement.angle);
  writer.write(placement.scale);
  if (layout.has_skins) writer.tag(placement.skin.empty() ? placement.id : placement.skin);
  if (has_flags(layout)) writer.u8(placement.flags);
}

template <class T>
void write_counted(Writer& writer, const std::vector<T>& records) {
  writer.u32(records.size());
  writer.array(records);
}

std::vector<ItemSet> read_item_sets(Reader& reader) {
  std::vector<ItemSet> sets(reader.checked_count(reader.i32(), 4, "item sets"));
  for (ItemSet& set : sets) set = reader.array<Chance>(reader.i32(), "items");
  return sets;
}

void write_item_sets(Writer& writer, const std::vector<ItemSet>& sets) {
  writer.u32(sets.size());
  for (const ItemSet& set : sets) write_counted(writer, set);
}

void read_doodad_records(Reader& reader, Placements& doodads) {
  doodads.placed.resize(reader.checked_count(reader.i32(), 41, "doodads"));
  for (Placement& doodad : doodads.placed) {
    doodad = read_pose(reader, doodads.layout);
    doodad.life = reader.u8();
    if (doodads.layout.version == 8) {
      doodad.item_table = reader.i32();
      doodad.drops = read_item_sets(reader);
    }
    doodad.serial = reader.i32();
  }
  if (reader.at_end()) return;
  doodads.layout.tail_version = reader.i32();
  doodads.special.resize(reader.checked_count(reader.i32(), 16, "special doodads"));
  for (SpecialDoodad& special : doodads.special) {
    special = {std::string(reader.tag()), reader.i32(), reader.read<glm::ivec2>()};
  }
}

Placement read_unit(Reader& reader, const DooLayout& layout) {
  Placement unit = read_pose(reader, layout);
  unit.player = reader.i32();
  UnitDetails details{.spare = reader.u16(), .life = reader.i32(), .mana = reader.i32()};
  if (has_item_tables(layout)) unit.item_table = reader.i32();
  unit.drops = read_item_sets(reader);
  unit.gold = reader.i32();
  details.acquisition = reader.f32();
  details.hero_level = reader.i32();
  if (has_item_tables(layout)) details.attributes = reader.read<std::array<int, 3>>();
  details.inventory = reader.array<CarriedItem>(reader.i32(), "carried items");
  details.abilities = reader.array<Ability>(reader.i32(), "abilities");
  details.random_mode = reader.i32();
  if (details.random_mode == 0 || details.random_mode == 1) details.random_keys[0] = reader.i32();
  if (details.random_mode == 1) details.random_keys[1] = reader.i32();
  if (details.random_mode == 2) details.random_list = reader.array<Chance>(reader.i32(), "random units");
  details.color = reader.i32();
  details.waygate = reader.i32();
  unit.serial = reader.i32();
  unit.unit = std::make_shared<UnitDetails>(std::move(details));
  return unit;
}

// All that lies between the pose and the serial.
void write_unit_body(Writer& writer, const Placement& unit, const DooLayout& layout) {
  const UnitDetails& details = unit.details();
  writer.i32(unit.player);
  writer.u16(details.spare);
  writer.array(std::array{details.life, details.mana});
  if (has_item_tables(layout)) writer.i32(unit.item_table);
  write_item_sets(writer, unit.drops);
  writer.i32(unit.gold);
  writer.f32(details.acquisition);
  writer.i32(details.hero_level);
  if (has_item_tables(layout)) writer.array(details.attributes);
  write_counted(writer, details.inventory);
  write_counted(writer, details.abilities);
  writer.i32(details.random_mode);
  if (details.random_mode == 0 || details.random_mode == 1) writer.i32(details.random_keys[0]);
  if (details.random_mode == 1) writer.i32(details.random_keys[1]);
  if (details.random_mode == 2) write_counted(writer, details.random_list);
  writer.array(std::array{details.color, details.waygate});
}

void read_unit_records(Reader& reader, Placements& units) {
  units.placed.resize(reader.checked_count(reader.i32(), 90, "units"));
  for (Placement& unit : units.placed) unit = read_unit(reader, units.layout);
}

using RecordReader = void (*)(Reader&, Placements&);

Placements read_either_layout(ByteView bytes, std::string_view name, bool has_skins, RecordReader read_records) {
  std::optional<Placements> with_spare_bytes;
  std::optional<Error> first_error;
  for (const bool skins : {has_skins, !has_skins}) {
    try {
      Reader reader(bytes, name);
      Placements placements{.layout = read_doo_header(reader, skins)};
      read_records(reader, placements);
      if (reader.at_end()) return placements;
      placements.layout.trailer.assign(reader.rest().begin(), reader.rest().end());
      if (skins == has_skins) with_spare_bytes = std::move(placements);
    } catch (const Error& error) {
      if (!first_error) first_error = error;
    }
  }
  if (!with_spare_bytes) throw Error(*first_error);
  return *with_spare_bytes;
}

Writer start_doo(const Placements& placements) {
  Writer writer;
  writer.tag("W3do");
  writer.array(std::array{placements.layout.version, placements.layout.subversion});
  writer.u32(placements.placed.size());
  return writer;
}

}  // namespace

const UnitDetails& Placement::details() const {
  static const UnitDetails usual;
  return unit ? *unit : usual;
}

DooLayout classic_layout(bool expansion) {
  return {.version = expansion ? 8 : 7, .subversion = expansion ? 11 : 9, .tail_version = 0};
}

Placements read_doodads(ByteView bytes, std::string_view name, bool has_skins) {
  return read_either_layout(bytes, name, has_skins, read_doodad_records);
}

Placements read_units(ByteView bytes, std::string_view name, bool has_skins) {
  return read_either_layout(bytes, name, has_skins, read_unit_records);
}

Bytes write_doodads(const Placements& doodads) {
  const DooLayout& layout = doodads.layout;
  Writer writer = start_doo(doodads);
  for (const Placement& doodad : doodads.placed) {
    write_pose(writer, doodad, layout);
    writer.u8(doodad.life);
    if (layout.version == 8) {
      writer.i32(doodad.item_table);
      write_item_sets(writer, doodad.drops);
    }
    writer.i32(doodad.serial);
  }
  if (layout.tail_version || !doodads.special.empty()) {
    writer.i32(layout.tail_version.value_or(0));
    writer.u32(doodads.special.size());
  }
  for (const SpecialDoodad& special : doodads.special) {
    writer.tag(special.id);
    writer.i32(special.variation);
    writer.write(special.cell);
  }
  writer.bytes(layout.trailer);
  return writer.take();
}

Bytes write_units(const Placements& units) {
  Writer writer = start_doo(units);
  for (const Placement& unit : units.placed) {
    write_pose(writer, unit, units.layout);
    write_unit_body(writer, unit, units.layout);
    writer.i32(unit.serial);
  }
  writer.bytes(units.layout.trailer);
  return writer.take();
}

Bytes write_doodads(Placements doodads, bool expansion) {
  doodads.layout = classic_layout(expansion);
  return write_doodads(doodads);
}

Bytes write_units(Placements units, bool expansion) {
  units.layout = classic_layout(expansion);
  return write_units(units);
}

size_t traits_of(const Placement& placement) {
  Writer writer;
  writer.array(std::array<int, 3>{placement.variation, placement.flags, placement.life});
  // The scale along X is the object's own; these are its proportions, rounded so that scaling it keeps them.
  for (const float along : {placement.scale.y, placement.scale.z}) {
    writer.i32(floor_within(along / placement.scale.x * 1000 + 0.5, -1'000'000, 1'000'000));
  }
  writer.tag(placement.skin);
  write_unit_body(writer, placement, DooLayout());
  const Bytes bytes = writer.take();
  return std::hash<std::string_view>()(as_text(bytes));
}

}  // namespace orogen::wc3
