#include "games/wc3/edit/starts.h"

#include "games/wc3/edit/objects.h"

namespace orogen::wc3 {

std::set<int> players_with_starts(const Contents& contents) {
  std::set<int> players;
  for (const Object* object : contents.objects.within(Extent::everywhere())) {
    if (object->kind == ObjectKind::start) players.insert(record_of(*object).placement.player);
  }
  return players;
}

void move_start(Contents& contents, int player, Vec2 place) {
  if (!contents.info) return;
  W3i info = *contents.info;
  const auto found = std::ranges::find(info.players, player, &Player::number);
  if (found == info.players.end()) return;
  found->start = place;
  contents.info = std::make_shared<W3i>(std::move(info));
}

std::optional<int> take_start(Contents& contents, int wanted, Vec2 place) {
  const std::set<int> taken = players_with_starts(contents);
  W3i info = contents.info ? *contents.info : W3i();
  std::vector<int> waiting;
  int64_t next = taken.empty() ? 0 : int64_t{*taken.rbegin()} + 1;
  for (const Player& player : info.players) {
    if (!taken.contains(player.number)) waiting.push_back(player.number);
    next = std::max(next, int64_t{player.number} + 1);
  }
  if (!waiting.empty()) {
    const int player = std::ranges::count(waiting, wanted) > 0 ? wanted : waiting[0];
    move_start(contents, player, place);
    return player;
  }
  // The script numbers the starts in the order of the players, so a new one comes last.
  if (next >= info.most_players()) return std::nullopt;
  info.players.push_back({.number = static_cast<int>(next), .start = place});
  if (contents.info) contents.info = std::make_shared<W3i>(std::move(info));
  return static_cast<int>(next);
}

}  // namespace orogen::wc3
