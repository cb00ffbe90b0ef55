// The manual's commands work, its links lead somewhere, and released names stay.
#include "cli/command.h"
#include "console/console.h"
#include "core/math.h"
#include "core/text.h"
#include "support/process.h"
#include "support/support.h"

namespace orogen::cli {
namespace {

using test::HasSubstr;

std::vector<Path> manual_pages() {
  std::vector<Path> pages{"README.md", "CONTRIBUTING.md"};
  for (const auto& entry : fs::directory_iterator("docs")) {
    if (extension_of(entry) == ".md") pages.push_back(entry);
  }
  return pages;
}

// In the folder, with the built programs on the path; the output includes standard error.
test::Finished run_script(const test::ScratchFolder& folder, const std::string& script) {
  write_file(folder / ".script", script);
  return test::run_shell(fmt::format("cd {} && PATH={}:$PATH OROGEN_DATA= bash -e .script 2>&1", folder.path().string(),
                                     test::program("").string()));
}

struct Block {
  std::string kind;  // What follows the opening fence.
  std::string text;
};

std::vector<Block> blocks_of(const Path& page) {
  std::vector<Block> blocks;
  bool inside = false;
  const std::string text = read_text_file(page);
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({std::string(line.substr(3))});
    } else if (inside) {
      blocks.back().text.append(line).push_back('\n');
    }
  }
  return blocks;
}

TEST(Manual, EveryShBlockRuns) {
  int count = 0;
  for (const Path& page : manual_pages()) {
    const test::ScratchFolder folder;
    std::string script;
    for (const auto& [kind, text] : blocks_of(page)) {
      if (kind.starts_with("text ")) write_file(folder / kind.substr(5), text);
      if (kind == "sh" || kind == "bash") script += text;
      if (kind == "sh exits-1") script += fmt::format("status=0\n{} || status=$?\ntest $status = 1\n", trim(text));
      count += kind == "sh" ? 1 : 0;
    }
    const test::Finished finished = run_script(folder, script);
    EXPECT_EQ(finished.status, 0) << page << "\n" << finished.output;
  }
  EXPECT_GE(count, 10);
}

// Whether bash, PowerShell and cmd all hand a program the same words.
bool suits_every_shell(std::string_view line) {
  const std::vector<std::string_view> parts = split(line, '"');
  for (size_t index = 0; index < parts.size(); ++index) {
    const bool is_quoted = index % 2 == 1;
    if (parts[index].find_first_of(is_quoted ? R"($`\!%)" : R"($`\!'#;&|(){}<*^@~)") != std::string_view::npos)
      return false;
  }
  return parts.size() % 2 == 1;
}

TEST(Manual, CommandsSuitPowerShellAndCmd) {
  for (const Path& entry : manual_pages()) {
    for (const auto& [kind, text] : blocks_of(entry)) {
      const bool is_run = kind == "sh" || kind == "sh exits-1";
      for (std::string_view line : split_lines(text)) {
        if (line.starts_with("$ ")) line.remove_prefix(2);
        const bool is_command = is_run || (kind == "console" && line.starts_with("orogen "));
        EXPECT_TRUE(!is_command || suits_every_shell(line)) << entry << ": " << line;
      }
    }
  }
  for (const Command& command : commands()) {
    for (const std::string_view example : command.examples)
      EXPECT_TRUE(command.name == "manual" || suits_every_shell(example)) << example;
  }
}

TEST(Manual, EveryLinkLeadsToAFile) {
  for (const Path& page : manual_pages()) {
    const std::string text = read_text_file(page);
    for (size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
      EXPECT_TRUE(target.empty() || target.starts_with("http") || fs::exists(page.parent_path() / target))
          << page << ": " << target;
    }
  }
}

TEST(Manual, NamesEveryVariableAndCommand) {
  std::string all;
  for (const Path& page : manual_pages()) all += read_text_file(page);
  for (const Variable& variable : variables()) EXPECT_NE(all.find(variable.name), std::string::npos) << variable.name;
  for (const Command& command : commands()) {
    for (const Flag& flag : command.flags)
      EXPECT_NE(all.find(flag.short_name.empty() ? flag.name : flag.short_name), std::string::npos) << flag.name;
  }
}

void add_keys(const Value& value, const std::string& prefix, std::set<std::string>& names) {
  for (const Value& item : value.items()) add_keys(item, prefix, names);
  for (const auto& [key, member] : value.members()) {
    if (parse_integer(key)) continue;
    const std::string name = prefix + key;
    names.insert(name);
    add_keys(member, name + ".", names);
  }
}

std::set<std::string> json_names() {
  const test::ScratchFolder folder;
  write_file(folder / "data/scripts/a.shader", "a\n{\n{\nmap $whiteimage\n}\n}\n");
  std::set<std::string> names;
  for (const std::string line : {"generate 4*xt --cells 32x32 --sea-level 0 -o a.w3x",
                                 "generate xt -o World/Maps/a/a.wdt",
                                 "generate xt --cells 8x8 -o map.txt",
                                 "generate xt --cells 8x8 -o a.pk3",
                                 "info a.w3x",
                                 "info World/Maps/a/a.wdt",
                                 "info map.txt",
                                 "info a.pk3",
                                 "info absent",
                                 "probe a.w3x --at -1500,0",
                                 "eval 1/2",
                                 "eval x --at 0,0",
                                 "edit a.w3x --formula z+1 -o b.w3x",
                                 "diff a.w3x b.w3x",
                                 "edit a.w3x --formula z+2 -o c.w3x",
                                 "merge a.w3x b.w3x c.w3x -o d.w3x",
                                 "objects a.w3x",
                                 "steps",
                                 "gallery",
                                 "check map.txt",
                                 "check a.w3x",
                                 "convert a.w3x -o a.png",
                                 "render a.pk3 --size 16x16 --exec r_stats -o a.png",
                                 "archive list a.pk3",
                                 "archive find maps/a.bsp --data a.pk3",
                                 "archive pack data -o data.pk3",
                                 "shader count --data data",
                                 "shader list --data data",
                                 "shader info a --data data",
                                 "shader resolve a --data data",
                                 "shader deps a --data data"}) {
    const test::Finished finished = run_script(folder, fmt::format("orogen {} --json 2>/dev/null", line));
    const std::vector<std::string_view> words = split_words(line);
    const bool two_words = words[0] == "shader" || words[0] == "archive";
    add_keys(Value::from_json(finished.output, line),
             fmt::format("json {} ", fmt::join(std::span(words).first(two_words ? 2 : 1), " ")), names);
  }
  return names;
}

TEST(PublicNames, NoneIsLostAndEachIsListed) {
  std::set<std::string> names = json_names();
  for (const auto& header : fs::directory_iterator("include/orogen"))
    names.insert("header " + header.path().filename().string());
  for (const Flag& flag : common_flags()) names.insert(fmt::format("flag {}", flag.name));
  for (const Command& command : commands()) {
    names.insert(fmt::format("command {}", command.name));
    for (const Flag& flag : command.flags) names.insert(fmt::format("command {} {}", command.name, flag.name));
  }
  for (const std::string& name : Console::completions("")) names.insert("console " + name);
  for (int code = 0; code <= static_cast<int>(ErrorCode::cancelled); ++code)
    names.insert(fmt::format("error {}", to_string(static_cast<ErrorCode>(code))));

  const std::string listed = read_text_file("tests/cli/public_names.txt");
  for (const std::string_view line : split_lines(listed)) {
    if (line.empty()) continue;
    EXPECT_EQ(names.erase(std::string(line)), 1) << "lost: " << line;
  }
  EXPECT_TRUE(names.empty()) << fmt::format("add to tests/cli/public_names.txt:\n{}", fmt::join(names, "\n"));
}

TEST(CommandLine, NegativeNumbersAndFormulasWorkAsTyped) {
  const Arguments probe = parse_command_line({"--json", "probe", "m", "--at", "-4416,12480", "--at=-1,-2"}).arguments;
  EXPECT_THAT(probe.all("--at"), testing::ElementsAre("-4416,12480", "-1,-2"));
  EXPECT_TRUE(probe.has("--json"));
  for (const char* formula : {"-xt", "-2**2", "-(x)"})
    EXPECT_THAT(parse_command_line({"generate", formula, "--sea-level", "-1", "-o", "a.w3x"}).arguments.operands,
                testing::ElementsAre(formula));
  EXPECT_THAT(parse_command_line({"eval", "--", "--help"}).arguments.operands, testing::ElementsAre("--help"));
}

TEST(CommandLine, TilesBecomeARegion) {
  const auto in_tiles = [](const char* typed) {
    const Area area = parse_command_line({"convert", "m", "--tile", typed}).arguments.shape_options().region.value();
    return glm::ivec4(glm::round(glm::dvec4(area.x0, area.y0, area.x1, area.y1) * 3.0 / 1600.0));
  };
  EXPECT_EQ(in_tiles("32,48"), glm::ivec4(-17, -1, -16, 0));
  EXPECT_EQ(in_tiles("34,48,32,49"), glm::ivec4(-18, -3, -16, 0));
  EXPECT_EQ(in_tiles("32-34,48-49"), in_tiles("32,48,34,49"));
  for (const char* typed : {"32", "1,64", "1,2,3", "1.5,2", "-1,2"})
    EXPECT_THAT(test::error_of([&] { in_tiles(typed); }), HasSubstr("--tile takes")) << typed;
}

TEST(CommandLine, ASlipIsAnsweredWithWhatWasMeant) {
  const auto answer = [](std::vector<std::string> words) {
    return test::error_of(
        [&] { [[maybe_unused]] const auto options = parse_command_line(words).arguments.render_options(); });
  };
  EXPECT_THAT(answer({"rendr", "m"}), HasSubstr("did you mean render?"));
  EXPECT_THAT(answer({"render", "m", "--pich", "3"}), HasSubstr("did you mean --pitch?"));
  EXPECT_THAT(answer({"render", "m", "--eye", "1,2"}), HasSubstr("--eye takes X,Y,Z"));
  EXPECT_THAT(answer({"render", "m", "--size", "16385x1"}), HasSubstr("limit of 16384"));
  EXPECT_THAT(answer({"eval", "1", "+", "2"}), HasSubstr("quotes"));
  EXPECT_THAT(answer({"shader"}), HasSubstr("shader deps"));
}

TEST(CommandLine, BashCompletesCommandsAndFlags) {
  const test::ScratchFolder folder;
  const test::Finished finished = run_script(folder, R"sh(eval "$(orogen completion bash)"
COMP_WORDS=(orogen gen); COMP_CWORD=1; _orogen; echo "${COMPREPLY[*]}"
COMP_WORDS=(orogen shader res); COMP_CWORD=2; _orogen; echo "${COMPREPLY[*]}"
COMP_WORDS=(orogen render m --pi); COMP_CWORD=3; _orogen; echo "${COMPREPLY[*]}")sh");
  EXPECT_EQ(finished.output, "generate\nresolve\n--pitch\n");
}

}  // namespace
}  // namespace orogen::cli
