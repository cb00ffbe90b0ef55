#include "core/text.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"

namespace orogen::viewer {
namespace {

// As far as all the candidates agree; several are listed.
std::string completed(const std::string& typed, Log& log) {
  const std::vector<std::string> names = Console::completions(typed);
  if (names.size() < 2) return names.empty() ? typed : names[0] + " ";
  log.add(Tone::plain, fmt::format("{}", fmt::join(names, "  ")));
  return {names.front().begin(), std::ranges::mismatch(names.front(), names.back()).in1};
}

void log_line(const LogLine& line) {
  wrapped_text(line.text, color_of(line.tone));
  if (line.warnings.messages.size() < 2 || !ImGui::TreeNode(&line, "All of them")) return;
  for (const std::string& message : line.warnings.messages) faint_text(message);
  ImGui::TreePop();
}

}  // namespace

void ConsolePanel::draw(Desk& desk) {
  if (!desk.is_open(Panel::console)) return;
  const ImVec4 area = work_area();
  ImGui::SetNextWindowPos({0, area.y});
  const bool beside_panel = desk.has_side_panel() && area.z > lines(56);
  ImGui::SetNextWindowSize(
      {area.z - (beside_panel ? side_panel_width() : 0), std::max((area.w - area.y) * 0.5F, lines(7))});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("Console", nullptr, fixed_window);
  ImGui::PushFont(desk.window.code_font());
  ImGui::BeginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing()});
  for (const LogLine& line : desk.log.lines()) log_line(line);
  if (std::exchange(lines_seen_, desk.log.total()) != desk.log.total() || ImGui::IsWindowAppearing())
    ImGui::SetScrollHereY(1);
  ImGui::EndChild();
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
    ImGui::SetKeyboardFocusHere();
  const FieldHelpers helpers{&desk.preferences.commands, &history_place_,
                             [&](const std::string& typed) { return completed(typed, desk.log); }};
  if (text_field("##command", "help lists the commands; Tab completes", line_, helpers) && !trim(line_).empty()) {
    desk.log.add(Tone::typed, "> " + line_);
    remember(desk.preferences.commands, line_);
    desk.queue_commands(line_, true);
    line_.clear();
    history_place_ = -1;
  }
  ImGui::PopFont();
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace orogen::viewer
