#include "games/wc3/edit/leavers.h"

#include "core/text.h"
#include "games/wc3/edit/script_calls.h"
#include "games/wc3/edit/starts.h"

namespace orogen::wc3 {
namespace {

bool is_slot_call(std::string_view name) {
  return name.starts_with("SetPlayer") || name == "SetTeams" || name.find("StartLoc") != std::string_view::npos;
}

bool is_slot_function(std::string_view name) {
  return name == "config" || name == "InitCustomPlayerSlots" || name == "InitCustomTeams" ||
         name == "InitAllyPriorities";
}

// The 3 of "Player(3)".
std::optional<double> player_in(std::string_view argument) {
  const size_t open = argument.find('(');
  if (open == std::string_view::npos || trim(argument.substr(0, open)) != "Player") return std::nullopt;
  return literal_number(trim(argument.substr(open + 1, argument.size() - open - 2)));
}

}  // namespace

bool is_melee(const Version& version) {
  if (!version.info) return false;
  const auto starts_melee = [&](std::string_view name) {
    const Follower* script = version.follower(name);
    return script != nullptr && script->file &&
           as_text(script->file->bytes).find("MeleeStartingUnits") != std::string_view::npos;
  };
  return (version.info->flags & W3i::melee_flag) != 0 || std::ranges::any_of(member::scripts, starts_melee);
}

std::set<size_t> leavers_of(const Version& version) {
  if (!version.info || version.is_draft()) return {};
  // Protected maps never had start locations among their units.
  const std::set<int> had = players_with_starts(*version.document->opened);
  const std::set<int> have = players_with_starts(version);
  const std::shared_ptr<const W3i>& opened = version.document->opened->info;
  std::set<size_t> leavers;
  for (size_t i = 0; i < version.info->players.size(); ++i) {
    const int number = version.info->players[i].number;
    const bool is_new = !opened || std::ranges::count(opened->players, number, &Player::number) == 0;
    if (!have.contains(number) && (is_new || had.contains(number))) leavers.insert(i);
  }
  if (leavers.empty() || version.info->players.size() < leavers.size() + 2 || !is_melee(version)) return {};
  return leavers;
}

std::string script_without(std::string_view name, std::string_view script, std::span<const Player> players,
                           const std::set<size_t>& leavers) {
  if (leavers.empty()) return std::string(script);
  const auto names_leaver = [&](std::string_view argument) {
    return std::ranges::any_of(leavers, [&](size_t i) { return player_in(argument) == players[i].number; });
  };
  TextEdits edits(script);
  const ScriptOutline outline(script, language_of(name), is_slot_call);
  for (const ScriptCall& call : outline.calls) {
    if (!is_slot_function(call.caller) || call.arguments.empty()) continue;
    // Which starts lie near each other is the editor's to work out again.
    bool goes =
        call.name.find("StartLocPrio") != std::string_view::npos || std::ranges::any_of(call.arguments, names_leaver);
    if (call.name == "SetPlayers" || (call.name == "SetTeams" && literal_number(call.arguments[0]) == players.size())) {
      edits.replace(call.arguments[0], std::to_string(players.size() - leavers.size()));
    } else if (!goes && call.name.ends_with("StartLocation")) {
      const std::string_view argument = call.name == "DefineStartLocation" ? call.arguments[0] : call.arguments.back();
      const std::optional<double> number = literal_number(argument);
      const size_t location = floor_within(number.value_or(0), 0, 1000);
      goes = number && leavers.contains(location);
      if (number && !goes)
        edits.replace(argument,
                      std::to_string(location - std::distance(leavers.begin(), leavers.lower_bound(location))));
    }
    if (!goes) continue;
    const std::string_view line = line_holding(script, call.text);
    const bool is_alone = trim(line).ends_with(call.text) && trim(line).size() <= call.text.size() + std::size("call");
    is_alone ? edits.replace(line, "") : edits.replace(call.text, "DoNothing()");
  }
  return edits.applied();
}

}  // namespace orogen::wc3
