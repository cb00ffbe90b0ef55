// A player of a melee map whose start location was removed leaves the map when it is saved. Until then its slot waits
// for a new start.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

// Ladder maps lack the editor's flag, but their scripts start a melee game.
bool is_melee(const Version& version);

// By their places in the list of players. None where fewer than two would be left.
std::set<size_t> leavers_of(const Version& version);

// With their slots and start locations gone from what the editor generated, and the other locations renumbered.
std::string script_without(std::string_view name, std::string_view script, std::span<const Player> players,
                           const std::set<size_t>& leavers);

}  // namespace orogen::wc3
