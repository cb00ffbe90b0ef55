#include "editor/link.h"

#include <gmock/gmock.h>

#include "editor_fixture.h"

namespace orogen::editor {
namespace {

using testing::HasSubstr;

Value plain_link() { return Value::object({{"v", "1"}, {"size", "32x32"}, {"formula", "x/8.0"}, {"game", "wc3"}}); }

std::string refusal_of(std::string_view field, const Value& text) {
  Value fields = plain_link();
  fields.set(field, text);
  try {
    read_link(fields);
  } catch (const Error& error) {
    return error.what();
  }
  return "it was taken";
}

TEST(Link, HoldsAllOfARecipe) {
  const Link link{{.formula = "a = 2; # peak\na*x",
                   .cells = {64, 32},
                   .sea_level = 0.1,
                   .seed = ~uint64_t{0},
                   .game = game_writing("a.w3x"),
                   .tileset = "A",
                   .steps = "erode\n"},
                  false,
                  "raise 1\n"};
  const Value fields = link_fields(link);
  EXPECT_EQ(fields.to_json(),
            Value::from_json(R"({"v": "1", "size": "64x32", "seed": "-1", "tileset": "A", "sea": "0.1",
    "formula": "a = 2; # peak\na*x", "steps": "erode\n", "edits": "raise 1\n", "game": "wc3"})",
                             "")
                .to_json());
  EXPECT_EQ(link_fields(read_link(fields)), fields);
}

TEST(Link, AMistakeNamesItsField) {
  EXPECT_THAT(refusal_of("v", "2"), HasSubstr("from a later Orogen"));
  EXPECT_THAT(refusal_of("v", ""), HasSubstr("no link of Orogen's"));
  EXPECT_THAT(refusal_of("game", Value()), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("game", "wc"), HasSubstr("`game` is 'wc'"));
  EXPECT_THAT(refusal_of("size", "32"), HasSubstr("`size` must be"));
  EXPECT_THAT(refusal_of("size", "4294967328x32"), HasSubstr("`size` must be"));
  EXPECT_THAT(refusal_of("size", "2048x32"), HasSubstr("the nearest is"));
  EXPECT_THAT(refusal_of("seed", "1.5"), HasSubstr("`seed`"));
  EXPECT_THAT(refusal_of("sea", "nan"), HasSubstr("`sea`"));
  EXPECT_THAT(refusal_of("open", "a.w3x"), HasSubstr("`open`"));
  EXPECT_THAT(refusal_of("formula", "x +"), HasSubstr("`formula` has a mistake"));
  EXPECT_THAT(refusal_of("step", "erode"), HasSubstr("did you mean"));
  EXPECT_THAT(refusal_of("edits", std::string(Link::max_bytes, '#')), HasSubstr("a link holds 256"));
}

TEST(Link, NamesNoFileAndRunsNoCommand) {
  for (const std::string_view field : {"steps", "edits"}) {
    EXPECT_THAT(refusal_of(field, "raise 1\npaste a.w3x from=0,0,9,9 to=0,0"), HasSubstr("can name no file"));
    EXPECT_THAT(refusal_of(field, "save a.w3x"), HasSubstr("line 1"));
    EXPECT_EQ(refusal_of(field, "paste . from=0,0,9,9 to=0,0"), "it was taken");
  }
}

class Links : public Editor {
 protected:
  void start_and_edit() {
    work->start_map({.formula = "fbm(x/9.0, y/9.0, 3)", .cells = {32, 32}, .seed = 7, .game = game_writing("a.w3x")});
    settle();
    draw(ToolId::raise, {{0, 0}, {5, 2}});
    run("raise 3");
    work->undo();
    settle();
  }
  Bytes saved_as(const std::string& name) {
    work->save(folder / name);
    settle();
    return read_file(folder / name);
  }
};

TEST_F(Links, MakeTheSameMapWithoutWhatWasUndone) {
  start_and_edit();
  const Value fields = link_fields(work->link());
  EXPECT_THAT(fields["edits"].text(), HasSubstr("raise"));
  const Bytes original = saved_as("one/a.w3x");
  restart();
  work->follow(read_link(fields));
  settle();
  EXPECT_EQ(saved_as("two/a.w3x"), original);
}

TEST_F(Links, SurviveARecovery) {
  start_and_edit();
  const Value fields = link_fields(work->link());
  restart();
  work->recover(abandoned_journals(folder / "work", report).at(0));
  settle();
  EXPECT_EQ(link_fields(work->link()), fields);
}

TEST_F(Links, AFormulaOpensAsOne) {
  work->start_plane();
  settle();
  const Link link = read_link(link_fields(work->link()));
  restart();
  work->follow(link);
  settle();
  EXPECT_FALSE(work->has_map());
  EXPECT_THAT(work->current().recipe.formula, HasSubstr("peak"));
}

TEST_F(Links, AMapFromAFileHasNone) {
  start_and_edit();
  open(new_map("a.w3x"));
  EXPECT_THROW(std::ignore = work->link(), Error);
}

}  // namespace
}  // namespace orogen::editor
