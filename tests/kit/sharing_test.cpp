// The containers that versions of a map share.
#include <random>

#include "kit/block_grid.h"
#include "kit/object_table.h"
#include "support/support.h"

namespace orogen {
namespace {

using testing::ElementsAre;

TEST(SharedTable, EveryVersionKeepsItsOwnEntries) {
  std::mt19937 random(1);
  std::vector<SharedTable<int>> versions(1);
  std::vector<std::map<uint32_t, int>> expected(1);
  for (int round = 0; round < 200; ++round) {
    const size_t parent = random() % versions.size();
    SharedTable<int> table = versions[parent];
    std::map<uint32_t, int> plain = expected[parent];
    for (int change = 0; change < 3; ++change) {
      const auto key = static_cast<uint32_t>(random() >> (random() % 32));
      plain[key] = table.edit(key) = round;
    }
    table.set(plain.begin()->first, nullptr);
    plain.erase(plain.begin());
    versions.push_back(table);
    expected.push_back(plain);
  }
  for (size_t version = 0; version < versions.size(); ++version) {
    std::map<uint32_t, int> found;
    versions[version].for_each([&](uint32_t key, int value) { found[key] = value; });
    EXPECT_EQ(found, expected[version]);
    for (const auto& [key, value] : found) EXPECT_EQ(*versions[version].find(key), value);
  }
}

TEST(SharedTable, TellsOnlyWhatDiffersEvenAfterItHasGrown) {
  SharedTable<int> before;
  for (uint32_t key = 0; key < 100; ++key) before.edit(key) = 1;
  SharedTable<int> after = before;
  after.edit(7) = 2;
  after.edit(70'000) = 3;
  std::vector<uint32_t> keys;
  before.for_each_difference(after, [&](uint32_t key, const int*, const int*) { keys.push_back(key); });
  EXPECT_THAT(keys, ElementsAre(7, 70'000));
  EXPECT_EQ(after.find(8), before.find(8));
}

TEST(SquareKeys, GoThereAndBack) { EXPECT_EQ(square_of_key(square_key({40'000, 123})), glm::ivec2(40'000, 123)); }

TEST(BlockGrid, NamesExactlyTheEntriesThatChanged) {
  BlockGrid<int, 8> before(5);
  before.edit({20, 20}) = 6;
  BlockGrid<int, 8> after = before;
  after.edit({3, 9}) = 1;
  after.edit({5, 10}) = 1;
  after.edit({20, 20}) = 6;
  EXPECT_THAT(after.changed_since(before), ElementsAre(Extent{{3, 9}, {5, 10}}));
  EXPECT_EQ(before.at({3, 9}), 5);
}

Object object_at(std::string id, double x) { return {{std::move(id), ObjectKind::doodad, "tree", {x, 0, 0}}}; }

std::string ids_in(const ObjectTable& table, const Extent& places) {
  std::string ids;
  for (const Object* object : table.within(places)) ids += object->id;
  return ids;
}

TEST(ObjectTable, FindsObjectsByPlaceInTheOrderTheyCame) {
  ObjectTable before(10);
  for (const auto& [id, x] : {std::pair("a", 95.0), {"b", 5.0}, {"c", -5.0}, {"d", 1e12}}) before.put(object_at(id, x));
  ObjectTable after = before;
  after.put(object_at("a", 1));
  after.remove("b");
  EXPECT_EQ(ids_in(before, {{-9, 0}, {9, 0}}), "bc");
  EXPECT_EQ(ids_in(after, {{-9, 0}, {9, 0}}), "ac");
  EXPECT_EQ(ids_in(after, Extent::everywhere()), "acd");
  EXPECT_EQ(after.find("b"), nullptr);
  EXPECT_EQ(after.size(), 3U);
}

}  // namespace
}  // namespace orogen
