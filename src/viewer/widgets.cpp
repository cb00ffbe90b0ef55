#include "viewer/widgets.h"

#include "viewer/icons.h"
#include "world/catalog.h"

namespace orogen::viewer {
namespace {

struct FieldState {
  std::string& value;
  const FieldHelpers& helpers;
};

void replace_field_text(ImGuiInputTextCallbackData& data, const std::string& words) {
  data.DeleteChars(0, data.BufTextLen);
  data.InsertChars(0, words.c_str());
}

void recall(ImGuiInputTextCallbackData& data, const FieldHelpers& helpers, bool earlier) {
  if (helpers.history->empty()) return;
  int& place = *helpers.history_place;
  place = std::clamp(place + (earlier ? 1 : -1), -1, static_cast<int>(helpers.history->size()) - 1);
  replace_field_text(data, place < 0 ? "" : (*helpers.history)[place]);
}

// With several lines the arrows belong to the cursor, until it has nowhere to go.
void recall_at_the_ends(ImGuiInputTextCallbackData& data, const FieldHelpers& helpers) {
  static std::pair<bool, bool> was_at_end{true, true};  // Before this frame's key moved the cursor.
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); };
  if (pressed(ImGuiKey_UpArrow) && was_at_end.first) recall(data, helpers, true);
  if (pressed(ImGuiKey_DownArrow) && was_at_end.second && *helpers.history_place > 0) recall(data, helpers, false);
  const std::string_view all(data.Buf, data.BufTextLen);
  was_at_end = {all.find('\n') >= static_cast<size_t>(data.CursorPos), all.find('\n', data.CursorPos) == all.npos};
}

int serve_field(ImGuiInputTextCallbackData* data) {
  auto& [value, helpers] = *static_cast<FieldState*>(data->UserData);
  if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
    value.resize(data->BufTextLen);
    data->Buf = value.data();
  } else if (data->EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
    replace_field_text(*data, helpers.complete(data->Buf));
  } else if (data->EventFlag == ImGuiInputTextFlags_CallbackHistory) {
    recall(*data, helpers, data->EventKey == ImGuiKey_UpArrow);
  } else if (data->EventFlag == ImGuiInputTextFlags_CallbackAlways) {
    recall_at_the_ends(*data, helpers);
  }
  return 0;
}

}  // namespace

ImVec4 work_area() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return {0, std::floor(lines(2.25F)), size.x, size.y - std::floor(lines(1.6F))};
}

ImVec4 color_of(Tone tone) {
  if (tone == Tone::error) return {1, 0.50F, 0.45F, 1};
  if (tone == Tone::warning) return {1, 0.80F, 0.40F, 1};
  return tone == Tone::typed ? ImVec4(0.50F, 0.80F, 0.76F, 1) : ImVec4(0.92F, 0.93F, 0.95F, 1);
}

void text(std::string_view words) { ImGui::TextUnformatted(words.data(), words.data() + words.size()); }

void faint_text(std::string_view words) { wrapped_text(words, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled)); }

void wrapped_text(std::string_view words, const ImVec4& color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::PushTextWrapPos(0);
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void tooltip(std::string_view words) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(lines(26));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void heading(const Desk& desk, std::string_view words) {
  ImGui::PushFont(desk.window.title_font());
  text(words);
  ImGui::PopFont();
}

std::string fitted(std::string_view words, float width) {
  const std::string all(words);
  const auto cut_at = [&](float room) {
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(lines(1), room, 0, all.c_str(), nullptr, &end);
    return std::string(all.c_str(), end);
  };
  return cut_at(width) == all ? all : cut_at(width - lines(1)) + "…";
}

bool icon_button(std::string_view icon, float side, bool is_lit, bool is_enabled) {
  const bool clicked = ImGui::InvisibleButton(std::string(icon).c_str(), {side, side}) && is_enabled;
  const ImVec2 low = ImGui::GetItemRectMin();
  if (is_lit || (is_enabled && ImGui::IsItemHovered())) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        low, ImGui::GetItemRectMax(), is_lit ? accent_color : ImGui::GetColorU32(ImGuiCol_ButtonHovered), lines(0.35F));
  }
  const ImU32 color = is_lit ? IM_COL32(14, 24, 26, 255) : IM_COL32(222, 227, 234, is_enabled ? 255 : 70);
  draw_icon(icon, {low.x + side / 2, low.y + side / 2}, side * 0.62F, color);
  return clicked;
}

bool accent_button(const char* label, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, accent_color);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(124, 214, 198, 255));
  ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(14, 24, 26, 255));
  const bool clicked = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(3);
  return clicked;
}

bool picture_button(ImTextureID picture, std::string_view icon, float side, bool is_chosen, std::string_view caption) {
  const bool clicked = ImGui::InvisibleButton("picture", {side, side + (caption.empty() ? 0 : lines(1.3F))});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high(low.x + side, low.y + side);
  const float rounding = lines(0.3F);
  list.AddRectFilled(low, high, IM_COL32(62, 70, 82, 255), rounding);
  if (picture != nullptr) list.AddImageRounded(picture, low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, rounding);
  if (picture == nullptr && !icon.empty())
    draw_icon(icon, {low.x + side / 2, low.y + side * (caption.empty() ? 0.4F : 0.5F)}, side * 0.5F,
              IM_COL32(226, 214, 184, 255));
  if (is_chosen || ImGui::IsItemHovered()) {
    const float edge = lines(is_chosen ? 0.18F : 0.1F);
    list.AddRect({low.x + edge / 2, low.y + edge / 2}, {high.x - edge / 2, high.y - edge / 2},
                 is_chosen ? accent_color : IM_COL32(255, 255, 255, 170), rounding, 0, edge);
  }
  const std::string words = caption.empty() ? "" : fitted(caption, side + lines(0.4F));
  list.AddText({std::floor(low.x + (side - ImGui::CalcTextSize(words.c_str()).x) / 2), high.y + lines(0.2F)},
               ImGui::GetColorU32(is_chosen ? ImGuiCol_Text : ImGuiCol_TextDisabled), words.c_str());
  return clicked;
}

bool file_row(std::string_view icon, std::string_view title, std::string_view place, const std::string& path) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float room = ImGui::GetContentRegionAvail().x - lines(2);
  const bool is_clicked = ImGui::Selectable(("##" + path).c_str(), false, 0, {0, lines(2.2F)});
  tooltip(path);
  const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled);
  draw_icon(icon, {corner.x + lines(0.8F), corner.y + lines(1.1F)}, lines(1.3F), faint);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({corner.x + lines(2), corner.y}, ImGui::GetColorU32(ImGuiCol_Text), fitted(title, room).c_str());
  list.AddText({corner.x + lines(2), corner.y + lines(1.1F)}, faint, fitted(place, room).c_str());
  return is_clicked;
}

void same_row_if_fits(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void row_label(std::string_view label, float width_in_lines) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(fitted(label, lines(width_in_lines)));
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + lines(width_in_lines));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool slider(std::string_view label, double& value, double least, double most, const char* format, int flags) {
  row_label(label);
  return ImGui::SliderScalar(("##" + std::string(label)).c_str(), ImGuiDataType_Double, &value, &least, &most, format,
                             flags | ImGuiSliderFlags_AlwaysClamp);
}

std::optional<size_t> choose(const char* id, std::string_view shown, std::span<const std::string> titles) {
  std::optional<size_t> chosen;
  if (!ImGui::BeginCombo(id, std::string(shown).c_str(), ImGuiComboFlags_HeightLarge)) return chosen;
  for (size_t index = 0; index < titles.size(); ++index) {
    if (ImGui::Selectable(titles[index].c_str(), titles[index] == shown)) chosen = index;
  }
  ImGui::EndCombo();
  return chosen;
}

bool choose_tileset(const Game& game, std::string& id) {
  const std::vector<TilesetName> tilesets = tilesets_of(game);
  if (tilesets.empty()) return false;
  std::vector<std::string> titles(tilesets.size());
  std::ranges::transform(tilesets, titles.begin(), &TilesetName::title);
  const auto current = std::ranges::find(tilesets, id, &TilesetName::id);
  const std::optional<size_t> chosen =
      choose("##tileset", current != tilesets.end() ? current->title : titles[0], titles);
  if (chosen) id = tilesets[*chosen].id;
  return chosen.has_value();
}

bool text_area(const char* id, std::string& value, float height, const FieldHelpers& helpers) {
  FieldState state{value, helpers};
  constexpr int flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CtrlEnterForNewLine |
                        ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackAlways;
  return ImGui::InputTextMultiline(id, value.data(), value.capacity() + 1, {-FLT_MIN, height}, flags, serve_field,
                                   &state);
}

bool text_field(const char* id, const char* hint, std::string& value, const FieldHelpers& helpers) {
  FieldState state{value, helpers};
  const int flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackResize |
                    (helpers.history != nullptr ? ImGuiInputTextFlags_CallbackHistory : 0) |
                    (helpers.complete ? ImGuiInputTextFlags_CallbackCompletion : 0);
  return ImGui::InputTextWithHint(id, hint, value.data(), value.capacity() + 1, flags, serve_field, &state);
}

}  // namespace orogen::viewer
