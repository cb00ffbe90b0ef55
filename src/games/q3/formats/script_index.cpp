#include "games/q3/formats/script_index.h"

#include <set>
#include <utility>

#include "core/text.h"
#include "games/q3/formats/lexer.h"
#include "games/q3/formats/other_engines.h"

namespace orogen::q3 {
namespace {

struct WordsInUse {
  bool of_qfusion = false;
  bool of_other_engines = false;
};

// Jedi Knight has `material` too, but outside stages.
WordsInUse words_in_use(const ScriptFile& file) {
  WordsInUse found{.of_other_engines = file.path.text().starts_with("shaders/")};
  Lexer lexer(file.text);
  int depth = 0;
  for (std::optional<Word> word = lexer.next(); word && !found.of_qfusion; word = lexer.next()) {
    const auto is = [&](std::string_view keyword) { return equals_ignoring_case(word->text, keyword); };
    if (word->text == "{") {
      ++depth;
    } else if (word->text == "}") {
      --depth;
    } else if (depth == 1 || depth == 2) {
      found.of_qfusion = depth == 1 ? is("endif") || is("template") || is("softParticle") || is("skyParmsSides")
                                    : is("material") || is("celshade") || is("cubemap");
      if (word->starts_line && !found.of_other_engines)
        found.of_other_engines = is_other_engines_word(word->text, depth == 2);
    }
  }
  return found;
}

// Moves past the brace that closes the block just opened. Quake 3 counts only braces that stand alone.
bool skip_block(Lexer& lexer, bool by_first_character) {
  for (int depth = 1; depth > 0;) {
    const std::optional<Word> word = lexer.next();
    if (!word) return false;
    const std::string_view brace = by_first_character ? word->text.substr(0, 1) : word->text;
    depth += brace == "{" ? 1 : brace == "}" ? -1 : 0;
  }
  return true;
}

}  // namespace

std::string shader_name(std::string_view name) { return GamePath(name).with_extension("").text(); }

ScriptIndex::ScriptIndex(const Vfs& data, ShaderDialect dialect) {
  read_files(data);
  qfusion_ = dialect == ShaderDialect::qfusion;
  strict_ = dialect == ShaderDialect::q3;
  if (dialect == ShaderDialect::guess) {
    // A stray Warsow script among Quake 3's does not change the engine.
    std::vector<WordsInUse> uses(files_.size());
    std::ranges::transform(files_, uses.begin(), words_in_use);
    qfusion_ = std::ranges::count_if(uses, &WordsInUse::of_qfusion) * 4 > std::ssize(files_);
    derived_engine_ = !qfusion_ && std::ranges::count_if(uses, &WordsInUse::of_other_engines) * 4 > std::ssize(files_);
  }
  if (qfusion_) std::ranges::sort(files_, {}, &ScriptFile::path);
  for (const ScriptFile& file : files_) index(file);
  for (auto& [name, definitions] : definitions_) std::ranges::reverse(definitions);
}

Rules ScriptIndex::refined(Rules rules) const {
  rules.derived_engine = rules.derived_engine || derived_engine_;
  rules.strict = strict_ && !rules.derived_engine;
  return rules;
}

void ScriptIndex::read_files(const Vfs& data) {
  std::set<GamePath> seen;
  for (const ArchiveRef& archive : data.archives()) {
    std::vector<ArchiveEntry> entries = archive->list("scripts");
    std::ranges::move(archive->list("shaders"), std::back_inserter(entries));  // Where Jedi Academy keeps them.
    for (const ArchiveEntry& entry : entries) {
      const GamePath path(entry.name);
      if (path.extension() != ".shader" || std::ranges::count(path.text(), '/') != 1) continue;
      if (!seen.insert(path).second) continue;
      try {
        const Bytes bytes = archive->read(path).value_or(Bytes());
        if (text_encoding(bytes) >= TextEncoding::utf16_le) {
          problems_.push_back({path.text() + ":1", "the file is UTF-16, which the game cannot read; save it as UTF-8"});
        }
        files_.push_back({path, archive->name(), strip_comments(decode_text(bytes))});
      } catch (const Error& error) {
        problems_.push_back({path.text(), error.what(), true});
      }
    }
  }
}

// Appends the file's definitions, the weakest first.
void ScriptIndex::index(const ScriptFile& file) {
  const auto complain = [&](int line, std::string cause) {
    problems_.push_back({fmt::format("{}:{}", file.path.text(), line), std::move(cause), !qfusion_});
  };
  std::vector<std::pair<std::string_view, Definition>> found;
  Lexer lexer(file.text);
  bool complained = false;
  for (std::optional<Word> name = lexer.next(); name;) {
    const std::optional<Word> brace = lexer.next();
    if (!brace || (qfusion_ ? !brace->text.starts_with('{') : brace->text != "{")) {
      if (!std::exchange(complained, true))
        complain(name->line, fmt::format("'{:.80}' is not followed by a lone {{", name->text));
      if (!qfusion_) return;
      name = brace;
      continue;
    }
    const size_t start = lexer.offset();
    if (!skip_block(lexer, qfusion_)) {
      complain(name->line, fmt::format("the braces of '{:.80}' are never closed", name->text));
      if (!qfusion_) return;
    }
    const std::string_view body = std::string_view(file.text).substr(start, lexer.offset() - start);
    found.emplace_back(name->text, Definition{&file, name->line, brace->line, body});
    name = lexer.next();
  }
  if (!qfusion_) std::ranges::reverse(found);
  for (const auto& [name, definition] : found) definitions_[GamePath(name).text()].push_back(definition);
}

std::span<const Definition> ScriptIndex::find(std::string_view name) const {
  const auto found = definitions_.find(name);
  return found == definitions_.end() ? std::span<const Definition>() : found->second;
}

void ScriptIndex::report_problems(Report& report) const {
  for (const ScriptProblem& problem : problems_) {
    warn(report, "bad_script", "{}: {}{}", problem.place, problem.cause,
         problem.fatal ? "; the game discards the whole file" : "");
  }
}

}  // namespace orogen::q3
