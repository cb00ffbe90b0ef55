#include "viewer/widgets.h"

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

int serve_field(ImGuiInputTextCallbackData* data) {
  auto& [value, helpers] = *static_cast<FieldState*>(data->UserData);
  if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
    value.resize(data->BufTextLen);
    data->Buf = value.data();
  } else if (data->EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
    replace_field_text(*data, helpers.complete(data->Buf));
  } else if (data->EventFlag == ImGuiInputTextFlags_CallbackHistory && !helpers.history->empty()) {
    int& place = *helpers.history_place;
    place = std::clamp(place + (data->EventKey == ImGuiKey_UpArrow ? 1 : -1), -1,
                       static_cast<int>(helpers.history->size()) - 1);
    replace_field_text(*data, place < 0 ? "" : (*helpers.history)[place]);
  }
  return 0;
}

}  // namespace

ImVec4 work_area() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return {0, ImGui::GetFrameHeight(), size.x, size.y - ImGui::GetFrameHeight()};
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
  if (!ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(lines(26));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool text_field(const char* id, const char* hint, std::string& value, const FieldHelpers& helpers) {
  FieldState state{value, helpers};
  const int flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackResize |
                    (helpers.history != nullptr ? ImGuiInputTextFlags_CallbackHistory : 0) |
                    (helpers.complete ? ImGuiInputTextFlags_CallbackCompletion : 0);
  return ImGui::InputTextWithHint(id, hint, value.data(), value.capacity() + 1, flags, serve_field, &state);
}

}  // namespace orogen::viewer
