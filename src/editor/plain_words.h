// What settings, symmetries and steps are called for people.
#pragma once

#include "edit/symmetry.h"
#include "view/variables.h"

namespace orogen::editor {

struct SettingTitle {
  std::string_view variable;
  std::string_view group;
  std::string_view title;
};
// In the order in which they are shown. Those of one group follow each other.
std::span<const SettingTitle> setting_titles();

std::string_view symmetry_title(Symmetry symmetry);
// "Paint Lrok" for an entry of the history.
std::string entry_title(std::string_view steps);
// "Unfair start" for unfair_start.
std::string code_title(std::string_view code);

}  // namespace orogen::editor
