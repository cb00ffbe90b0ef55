#include "platform/desktop.h"

#include <algorithm>
#include <array>

#include "platform/windows/win32.h"
// After <windows.h>.
#include <shobjidl.h>
#include <wrl/client.h>

namespace orogen::platform {
namespace {

using Microsoft::WRL::ComPtr;
using Wanted = FileQuestion::Wanted;

constexpr DWORD choice_group = 1;
constexpr DWORD choice_list = 2;

bool is_windowed = false;  // A command that a script runs must never wait for a click.

void offer_kinds(IFileDialog& dialog, const FileQuestion& question) {
  std::vector<std::pair<std::wstring, std::wstring>> texts;
  for (const FileKind& kind : question.kinds) {
    std::string patterns = kind.endings.empty() ? "*.*" : "";
    for (const std::string& ending : kind.endings) patterns += (patterns.empty() ? "*" : ";*") + ending;
    texts.emplace_back(to_wide(kind.title), to_wide(patterns));
  }
  std::vector<COMDLG_FILTERSPEC> filters;
  filters.reserve(texts.size());
  for (const auto& [title, patterns] : texts) filters.push_back({title.c_str(), patterns.c_str()});
  dialog.SetFileTypes(filters.size(), filters.data());

  const std::string ending = question.name.extension().string();
  const auto fits = [&](const FileKind& kind) { return std::ranges::count(kind.endings, ending) > 0; };
  if (const auto kind = std::ranges::find_if(question.kinds, fits); kind != question.kinds.end()) {
    dialog.SetFileTypeIndex(kind - question.kinds.begin() + 1);
    dialog.SetDefaultExtension(to_wide(ending.substr(1)).c_str());
  }
}

void offer_choices(IFileDialogCustomize& additions, const FileQuestion& question) {
  additions.StartVisualGroup(choice_group, to_wide(question.choice_title).c_str());
  additions.AddComboBox(choice_list);
  for (size_t index = 0; index < question.choices.size(); ++index)
    additions.AddControlItem(choice_list, index, to_wide(question.choices[index]).c_str());
  additions.EndVisualGroup();
  additions.SetSelectedControlItem(choice_list, question.choice);
}

std::optional<FileAnswer> run_file_dialog(const FileQuestion& question) {
  ComPtr<IFileDialog> dialog;
  ComPtr<IFileDialogCustomize> additions;
  const CLSID& kind = question.wanted == Wanted::file_to_write ? CLSID_FileSaveDialog : CLSID_FileOpenDialog;
  if (FAILED(CoCreateInstance(kind, nullptr, CLSCTX_INPROC_SERVER, IID_IFileDialog, &dialog)) ||
      FAILED(dialog->QueryInterface(IID_IFileDialogCustomize, &additions)))
    return std::nullopt;
  FILEOPENDIALOGOPTIONS options = 0;
  dialog->GetOptions(&options);
  options |= FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR;
  if (question.wanted == Wanted::folder) options |= FOS_PICKFOLDERS;
  dialog->SetOptions(options);
  if (!question.title.empty()) dialog->SetTitle(to_wide(question.title).c_str());
  dialog->SetFileName(question.name.c_str());
  if (ComPtr<IShellItem> folder;
      !question.folder.empty() &&
      SUCCEEDED(SHCreateItemFromParsingName(question.folder.c_str(), nullptr, IID_IShellItem, &folder)))
    dialog->SetFolder(folder.Get());
  if (!question.kinds.empty()) offer_kinds(*dialog.Get(), question);
  if (!question.choices.empty()) offer_choices(*additions.Get(), question);

  ComPtr<IShellItem> chosen;
  wchar_t* name = nullptr;
  if (FAILED(dialog->Show(GetActiveWindow())) || FAILED(dialog->GetResult(&chosen)) ||
      FAILED(chosen->GetDisplayName(SIGDN_FILESYSPATH, &name)))
    return std::nullopt;
  const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owned(name, CoTaskMemFree);
  DWORD choice = 0;
  if (!question.choices.empty()) additions->GetSelectedControlItem(choice_list, &choice);
  return FileAnswer{name, choice};
}

}  // namespace

std::optional<FileAnswer> ask_for_file(const FileQuestion& question) {
  const HRESULT start = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
  std::optional<FileAnswer> answer = run_file_dialog(question);
  if (SUCCEEDED(start)) CoUninitialize();
  return answer;
}

void join_parent_console() {
  is_windowed = true;
  AttachConsole(ATTACH_PARENT_PROCESS);
}

void show_if_unprintable(std::string_view error) {
  if (is_windowed && GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN)
    MessageBoxW(nullptr, to_wide(error).c_str(), L"Orogen", MB_OK | MB_ICONERROR);
}

bool has_own_console() {
  std::array<DWORD, 2> processes{};
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != FALSE &&
         GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

void leave_console() {
  is_windowed = true;
  FreeConsole();
  for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) SetStdHandle(stream, nullptr);
}

}  // namespace orogen::platform
