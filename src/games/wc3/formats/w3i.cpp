#include "games/wc3/formats/w3i.h"

#include "core/text.h"

namespace orogen::wc3 {
namespace {

constexpr int newest_w3i = 33;

// Where things lie in the file.
struct W3iOffsets {
  std::vector<size_t> piece_ends;
  size_t player_count = 0;
  std::vector<size_t> starts;
};

void skip_strings(Reader& reader, int count) {
  for (int i = 0; i < count; ++i) reader.c_string();
}

void read_environment(Reader& reader, W3i& info) {
  const bool expansion = info.version >= 23;
  for (int screen = 0; screen < 2; ++screen) {  // Loading screen and prologue.
    reader.skip(4);
    skip_strings(reader, expansion ? 4 : 3);
  }
  if (!expansion) return;
  reader.skip(4);  // The fog's style. All are drawn as the linear one.
  const auto fog_range = reader.read<Vec2>();
  reader.skip(4);  // Their density.
  const auto fog = reader.read<Rgba>();
  if ((info.flags & W3i::fog_flag) != 0 && fog_range.y > std::max(fog_range.x, 0.0F) &&
      std::isfinite(fog_range.y - fog_range.x))
    info.fog = {fog_range.x, fog_range.y, {fog.b, fog.g, fog.r, 255}};
  reader.skip(info.version >= 25 ? 4 : 0);  // Weather.
  skip_strings(reader, 1);                  // Sound.
  reader.skip(1);                           // Light.
  const auto tint = reader.read<Rgba>();
  if ((info.flags & W3i::water_tint_flag) != 0) info.water_tint = {tint.b, tint.g, tint.r, tint.a};
}

std::vector<Player> read_players(Reader& reader, int version, W3iOffsets& offsets) {
  for (const auto& [since, size] : {std::pair{28, 4}, {31, 8}, {32, 8}, {33, 4}}) {  // Script, graphics and zoom.
    if (version >= since) reader.skip(size);
  }
  offsets.player_count = reader.position();
  std::vector<Player> players(reader.checked_count(reader.i32(), 33, "players"));
  for (Player& player : players) {
    player.number = reader.i32();
    const int controller = reader.i32();
    player.plays = controller == 1 || controller == 2;
    reader.skip(8);  // Race, and whether the start is fixed.
    skip_strings(reader, 1);
    offsets.starts.push_back(reader.position());
    player.start = reader.read<Vec2>();
    reader.skip(version >= 31 ? 16 : 8);  // Start priorities.
  }
  return players;
}

W3i read_w3i_with_offsets(ByteView bytes, std::string_view name, W3iOffsets& offsets) {
  Reader reader(bytes, name);
  const auto end_piece = [&] { offsets.piece_ends.push_back(reader.position()); };
  W3i info{.version = reader.i32()};
  if (info.version < w3i_reign_of_chaos) reader.fail("version {} is from the beta, and cannot be read", info.version);
  reader.skip(4);  // Save count.
  info.editor_build = reader.i32();
  if (info.version >= 27) {
    const auto game = reader.read<std::array<uint32_t, 4>>();
    info.game_version = static_cast<int>(std::min(game[0], 99U) * 100 + std::min(game[1], 99U));
  }
  end_piece();
  for (std::string* text : {&info.name, &info.author, &info.description, &info.suggested_players}) {
    *text = reader.c_string();
    end_piece();
  }
  info.camera_bounds = reader.read<std::array<Vec2, 4>>();
  info.margins = reader.read<Margins>();
  info.playable = reader.read<glm::ivec2>();
  end_piece();
  info.flags = reader.u32();
  end_piece();
  info.tileset = static_cast<char>(reader.u8());
  end_piece();
  read_environment(reader, info);
  // Each new version has put its fields just before the players, so a later one is read up to here.
  offsets.player_count = reader.position();
  if (info.version <= newest_w3i) info.players = read_players(reader, info.version, offsets);
  offsets.piece_ends.insert(offsets.piece_ends.end(), {offsets.player_count, reader.position(), bytes.size()});
  return info;
}

void write_player(Writer& writer, const Player& player, int version) {
  writer.array(std::array{player.number, player.plays ? 1 : 3, player.number % 4 + 1, 0});
  writer.c_string(fmt::format("Player {}", player.number + 1));
  writer.write(player.start);
  writer.zeros(version >= 31 ? 16 : 8);
}

}  // namespace

W3i read_w3i(ByteView bytes, std::string_view name) {
  W3iOffsets offsets;
  return read_w3i_with_offsets(bytes, name, offsets);
}

Bytes patched_w3i(ByteView bytes, std::string_view name, const W3i& info) {
  W3iOffsets offsets;
  const W3i old = read_w3i_with_offsets(bytes, name, offsets);
  const size_t area = offsets.piece_ends[w3i_area_piece - 1];
  const size_t after_players = offsets.piece_ends[w3i_players_piece];
  Writer writer;
  writer.bytes(bytes.first(after_players));
  writer.patch(area, info.camera_bounds);
  writer.patch(area + 32, info.margins);
  writer.patch(area + 48, info.playable);
  writer.patch(area + 60, info.tileset);
  for (size_t i = 0; i < info.players.size() && old.version <= newest_w3i; ++i) {
    if (i < old.players.size()) {
      writer.patch(offsets.starts[i], info.players[i].start);
    } else {
      write_player(writer, info.players[i], old.version);
      writer.patch(offsets.player_count, static_cast<uint32_t>(i + 1));
    }
  }
  writer.bytes(bytes.subspan(after_players));
  return writer.take();
}

Bytes w3i_without(ByteView bytes, std::string_view name, const std::set<size_t>& players) {
  W3iOffsets offsets;
  const W3i old = read_w3i_with_offsets(bytes, name, offsets);
  if (old.players.empty()) return {bytes.begin(), bytes.end()};
  Writer writer;
  writer.bytes(bytes.first(offsets.player_count));
  writer.u32(old.players.size() - players.size());
  size_t first = offsets.player_count + 4;
  for (size_t i = 0; i < old.players.size(); ++i) {
    const size_t end = offsets.starts[i] + sizeof(Vec2) + (old.version >= 31 ? 16 : 8);
    if (!players.contains(i)) writer.bytes(bytes.subspan(first, end - first));
    first = end;
  }
  writer.bytes(bytes.subspan(first));
  return writer.take();
}

std::array<Bytes, w3i_piece_count> w3i_pieces(ByteView bytes, std::string_view name) {
  W3iOffsets offsets;
  read_w3i_with_offsets(bytes, name, offsets);
  std::array<Bytes, w3i_piece_count> pieces;
  size_t first = 0;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const ByteView piece = bytes.subspan(first, offsets.piece_ends[i] - first);
    pieces[i].assign(piece.begin(), piece.end());
    first += piece.size();
  }
  return pieces;
}

Bytes write_w3i(const W3i& info) {
  const bool expansion = info.version == w3i_frozen_throne;
  Writer writer;
  writer.array(std::array{info.version, 1, info.editor_build});
  for (const std::string* text : {&info.name, &info.author, &info.description, &info.suggested_players}) {
    writer.c_string(*text);
  }
  writer.array(info.camera_bounds);
  writer.write(info.margins);
  writer.write(info.playable);
  writer.u32(info.flags);
  writer.u8(info.tileset);
  writer.i32(-1);                     // The usual loading screen,
  writer.zeros(expansion ? 12 : 10);  // with no texts and no prologue.
  if (expansion) {
    writer.i32(0);  // No fog, though the editor keeps its settings.
    writer.array(std::array{3000.0F, 5000.0F, 0.5F});
    writer.write(Rgba(0, 0, 0, 255));
    writer.zeros(6);  // Weather, sound and light.
    writer.write(Rgba(info.water_tint.b, info.water_tint.g, info.water_tint.r, info.water_tint.a));
  }
  writer.u32(info.players.size());
  for (const Player& player : info.players) write_player(writer, player, info.version);
  writer.array(std::array{1, 0, -1});  // One force with no flags, holding everyone.
  writer.c_string("Force 1");
  writer.zeros(expansion ? 16 : 12);  // Upgrades, technology, and tables of random units and items.
  return writer.take();
}

std::string resolve_string(std::string_view text, std::string_view wts) {
  const std::optional<int64_t> wanted = text.starts_with("TRIGSTR_") ? parse_integer(text.substr(8)) : std::nullopt;
  if (!wanted) return std::string(text);
  for (size_t at = wts.find("STRING "); at != std::string_view::npos; at = wts.find("STRING ", at + 1)) {
    const std::string_view number = wts.substr(at + 7, 12);
    if (parse_integer(number.substr(0, number.find_first_not_of("0123456789"))) != wanted) continue;
    const size_t open = wts.find('{', at);
    const size_t close = wts.find("\n}", open);
    if (close == std::string_view::npos) break;
    return std::string(trim(wts.substr(open + 1, close - open - 1)));
  }
  return std::string(text);
}

}  // namespace orogen::wc3
