#include "games/wc3/formats/doodad_types.h"

#include "core/text.h"

namespace orogen::wc3 {
namespace {

void read_changed_fields(Reader& reader, bool has_variations, TypeChange& change) {
  for (size_t left = reader.checked_count(reader.i32(), 13, "changed fields"); left > 0; --left) {
    std::string& value = change.fields[std::string(reader.tag())];
    constexpr int text_type = 3;
    const int type = reader.i32();
    if (has_variations) reader.skip(8);
    value = type == text_type ? std::string(reader.c_string()) : std::to_string(reader.i32());
    reader.skip(4);
  }
}

}  // namespace

void read_type_changes(ByteView bytes, std::string_view name, bool has_variations, TypeChanges& changes) {
  Reader reader(bytes, name);
  const int version = reader.i32();
  if (version < 1 || version > 3) reader.fail("version {} is not known; 1 to 3 are", version);
  for (const bool is_new : {false, true}) {
    for (size_t left = reader.checked_count(reader.i32(), 12, "objects"); left > 0; --left) {
      const std::string_view stock_id = reader.tag();
      const std::string_view new_id = reader.tag();
      TypeChange& change = changes[std::string(is_new ? new_id : stock_id)];
      change.stock_id = stock_id;
      for (size_t sets = version < 3 ? 1 : reader.checked_count(reader.i32(), 8, "sets"); sets > 0; --sets) {
        if (version == 3) reader.skip(4);
        read_changed_fields(reader, has_variations, change);
      }
    }
  }
}

DoodadTypes::DoodadTypes(const Assets& assets, Report& report) {
  for (const char* path : {"Doodads/Doodads.slk", "Units/DestructableData.slk"}) {
    if (const Slk* table = assets.table(path, report)) tables_.push_back(table);
  }
  const auto read = [&](const char* path, const std::function<void(const File&)>& use) {
    try {
      if (const std::optional<File> file = assets.find(path)) use(*file);
    } catch (const Error& error) {
      warn(report, "bad_side_file", "{}; some doodads may not be drawn", error.what());
    }
  };
  for (const char* path : {"Doodads/DoodadSkins.txt", "Units/DestructableSkin.txt"}) {
    read(path, [&](const File& file) {
      const std::string text = decode_text(file.bytes);
      std::string section;
      for (std::string_view line : split_lines(text)) {
        line = trim(line);
        const size_t equals = line.find('=');
        if (line.starts_with('[')) section = line.substr(1, 4);
        if (equals != std::string_view::npos)
          skins_[section][to_lower(trim(line.substr(0, equals)))] = trim(line.substr(equals + 1));
      }
    });
  }
  for (const char* path : {"war3map.w3d", "war3map.w3b", "war3mapSkin.w3d", "war3mapSkin.w3b"}) {
    read(path, [&](const File& file) { read_type_changes(file.bytes, file.name, file.name.ends_with('d'), changes_); });
  }
}

DoodadType DoodadTypes::find(const std::string& id) const {
  const auto change = changes_.find(id);
  DoodadType type{.stock_id = change != changes_.end() ? change->second.stock_id : id};
  const auto changed = [&](std::string_view code) -> std::optional<std::string> {
    if (change == changes_.end()) return std::nullopt;
    for (const char kind : {'d', 'b'}) {
      const auto field = change->second.fields.find(kind + std::string(code));
      if (field != change->second.fields.end()) return field->second;
    }
    return std::nullopt;
  };
  const auto value = [&](std::string_view code, const std::string& column) -> std::string {
    if (const std::optional<std::string> own = changed(code)) return *own;
    for (const Slk* table : tables_) {
      const std::optional<Slk::Row> row = table->row(type.stock_id);
      if (row && !row->text(column).empty()) return std::string(row->text(column));
    }
    const auto skin = skins_.find(type.stock_id);
    return skin != skins_.end() && skin->second.contains(column) ? skin->second.at(column) : "";
  };
  type.file = value("fil", "file");
  type.own_model = changed("fil").has_value();
  type.variations = floor_within(parse_number(value("var", "numvar")).value_or(1), 1, 100);
  type.skin = value("txf", "texfile");
  type.path_texture = value("ptx", "pathtex");
  return type;
}

}  // namespace orogen::wc3
