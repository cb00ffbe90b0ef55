#include "games/wc3/melee/creeps.h"

#include "core/text.h"

namespace orogen::wc3 {
namespace {

// The creatures of ladder maps, from level 1 up.
constexpr std::array<std::string_view, 11> creeps_by_level{
    "nanb nanc nban ndrf nenc ngna ngno nhfp nkob nlpr nmcf nmrl nrzs nrzt nsat nscb nsce nska nspb nspd nspg nspr "
    "nsra nsty ntrh nvdl nwiz nzom",
    "nbrg ncea ncer ndmu ndrm ndrp ndtp ndtr nemi nfgu nfsp nftr ngrk nitp nitr nlpd nltc nltl nmbg nmpg nmrr nrel "
    "nspp ntka ntkf ntrs nubk nwlt nwwf uktn",
    "nadw nanw narg nbdm nbdr nbzw ndqn ndrw ndsa ndtt nenp nftt ngnb ngns ngnw ngrw nhdc nhrw nhyh nitt njg1 nkog "
    "nkot nmam nmfs nmrm nmtw nnht nnwa nnwl nogr npfl nqbh nrdk nrog nrvf nrzb nsc2 nsgn nskf nskg nskm nsko nslf "
    "nslh nsrh nssp nsts ntkh ntrv nvdw nwzr",
    "nane nass nbda ncen ncim ndr3 ndrh ndtb ndth nele ners nfgb nfpl nfps nfrl nfrp nfrs nfsh nftb nith nits nlv1 "
    "nmsh nmsn nowb nplb nrvs nsgt ntkt ntkw ntrt nubr nwen nwlg nwwg",
    "nano nbdw ncks ndqv ndrd ndrn nenf nfel ngnv nhhr nhrh ninc nkol nlds nlsn nlv2 nmgw nmit nnwr nnws nogm nomg "
    "nrzm nsc3 nsel nsgh nsln nslr nsog nsqt nsrv nstl ntks nwzg",
    "nadk nbdk nbds nbzk ndqt ndrs ndtw nfor nfov nfpt nfrb nftk ngdk ngst nhyd nitw njga nlv3 nmmu nmrv nndk nogo "
    "nowe nplg nrdr nrvl nsbm nsqe nsrn nthl nvdg nwld nwnr nwrg nwwd",
    "nbld nehy nfpc nfre nfrg nhrq nlkl nmsc nnwq nogl npfm nrzg nslv nsqo ntkc ntrg nwns",
    "nba2 nbal nbdo ncnk ndqp ndrv nelb nfot nfpe nfpu nfra ninf nmdr nmgr nowk nrvi nsgb nsoc nwzd",
    "nerw nggm nggr njgb nsgg nsqa nsrw nsth nstw nvde nwna",
    "nadr nahy nbwm ndqs ngrd nina nlrv nndr nrwm nsll ntrd",
    "noga",
};

struct Tribe {
  std::string_view tilesets;
  std::string_view members;
  bool swims = false;
};

constexpr std::array<Tribe, 26> all_tribes{{
    {"LFZ", "nftr nftt nftb nfsh nftk"},                         // Forest trolls
    {"LFVQXYJDGKO", "nogr nomg nogm nogl"},                      // Ogres
    {"LFVQW", "ngna ngno ngnb ngns ngnw ngnv"},                  // Gnolls
    {"LFVQXYJDGBZ", "ngrk ngst nggr"},                           // Golems
    {"LFACDGZ", "nspb nspg nspr nssp nsgt nsbm"},                // Spiders
    {"LFVQXYJW", "nban nbrg nrog nass nenf nbld"},               // Bandits
    {"VQXYJ", "nwiz nwzr nwzg nwzd"},                            // Wizards
    {"VQXYJDG", "nkob nkog nkot nkol"},                          // Kobolds
    {"ACDGO", "ndtr ndtp ndtt ndtb ndth ndtw"},                  // Dark trolls
    {"AC", "nsat nsty nsts nstl nsth"},                          // Satyrs
    {"AC", "nwlt nwlg nwld"},                                    // Wolves
    {"AC", "nfrl nfrs nfrb nfre nfrg nfra"},                     // Furbolgs
    {"B", "ncea ncer ncim ncen ncks ncnk"},                      // Centaurs
    {"B", "nrzs nrzt nqbh nrzb nrzm nrzg"},                      // Quilboars
    {"B", "nltl nthl nstw"},                                     // Lizards
    {"B", "nhrw nhrh nhrq"},                                     // Harpies
    {"WNI", "nitr nitp nitt nits nith nitw"},                    // Ice trolls
    {"WNI", "ntka ntkf ntkh ntkt ntkw ntks ntkc"},               // Tuskarr
    {"WNI", "nnwa nnwl nnws nnwr nnwq"},                         // Nerubians
    {"WNI", "nplb nplg nfpl nfps nfpt nfpc"},                    // Bears and polar furbolgs
    {"KO", "ndrf ndrm ndrp ndrw ndrh ndrd ndrs"},                // Draenei
    {"KO", "nvdl nvdw nvdg nvde npfl nfel npfm"},                // Voidwalkers and fel beasts
    {"Z", "ntrh ntrs ntrt ntrg ntrd"},                           // Turtles
    {"Z", "nlpr nlpd nltc nlds nlsn nlkl"},                      // Makrura
    {"ZNI", "nmcf nmbg nmtw nmsn nmrv nmsc", true},              // Mur'guls
    {"LFVQXYJDGKOACBW", "nmrl nmrr nmpg nmrm nmfs nmmu", true},  // Murlocs
}};

using Band = std::vector<std::string_view>;

// Calls visit(band) for each way to fill the band up to this level with no creature stronger than its last.
void for_each_band(std::span<const std::pair<int, std::string_view>> strongest_first, int level, Band& band,
                   const std::function<void(const Band&)>& visit) {
  constexpr size_t largest = 5;
  if (level == 0 && band.size() > 1) visit(band);
  for (size_t i = 0; i < strongest_first.size() && band.size() < largest; ++i) {
    if (strongest_first[i].first > level) continue;
    band.push_back(strongest_first[i].second);
    for_each_band(strongest_first.subspan(i), level - strongest_first[i].first, band, visit);
    band.pop_back();
  }
}

}  // namespace

int creep_level(std::string_view id) {
  static const std::map<std::string_view, int> levels = [] {
    std::map<std::string_view, int> all;
    for (size_t i = 0; i < creeps_by_level.size(); ++i) {
      for (const std::string_view creep : split_words(creeps_by_level[i])) all[creep] = static_cast<int>(i) + 1;
    }
    return all;
  }();
  const auto found = levels.find(id);
  return found != levels.end() ? found->second : 3;
}

Bestiary::Bestiary(char tileset, Dice& dice) : dice_(dice) {
  for (const Tribe& tribe : all_tribes) {
    if (tribe.tilesets.find(tileset) == std::string_view::npos) continue;
    (tribe.swims ? swimmers_ : tribes_.emplace_back()) = split_words(tribe.members);
  }
  dice.shuffle(tribes_);
}

std::vector<std::string> Bestiary::camp(int level, bool is_in_water) {
  Band best;
  double most = -infinity;
  size_t chosen = 0;
  const auto consider = [&](const Band& tribe, size_t place, double bonus) {
    std::vector<std::pair<int, std::string_view>> members;
    for (const std::string_view id : tribe) members.emplace_back(creep_level(id), id);
    std::ranges::sort(members, std::greater());
    Band band;
    for_each_band(members, level, band, [&](const Band& found) {
      // One leader with about three followers, of kinds that are new to the map, and no weakling among giants.
      double score = bonus + dice_.between(0, 1.5) + (creep_level(found[0]) > creep_level(found[1]) ? 2 : 0);
      score -= 1.5 * std::abs(static_cast<double>(found.size()) - (level < middling_camp ? 3.2 : 4));
      score -= std::max(creep_level(found[0]) - creep_level(found.back()) - 5, 0);
      for (size_t i = 0; i < found.size(); ++i)
        score += (i == 0 || found[i] != found[i - 1]) && !used_.contains(found[i]) ? 1 : 0;
      if (score > most) std::tie(most, best, chosen) = std::tuple(score, found, place);
    });
  };
  if (is_in_water) consider(swimmers_, tribes_.size(), 10);
  for (size_t i = 0; i < tribes_.size(); ++i) consider(tribes_[i], i, -1.0 * static_cast<double>(i));
  if (chosen < tribes_.size()) {
    const auto tribe = tribes_.begin() + static_cast<ptrdiff_t>(chosen);
    std::rotate(tribe, tribe + 1, tribes_.end());
  }
  used_.insert(best.begin(), best.end());
  return {best.begin(), best.end()};
}

std::vector<ItemSet> drops_for(int level, Dice& dice) {
  constexpr std::array permanent_from{0, 10, 14, 18, 21, 24};  // The camp's level for items of level 1, 2, ...
  constexpr std::array charged_from{0, 10, 14, 19, 22};
  const auto any_of_class = [&](char item_class, std::span<const int> from) {
    const auto item_level = std::ranges::upper_bound(from, level) - from.begin();
    return ItemSet{{{'Y', item_class, 'I', static_cast<char>('0' + item_level)}}};
  };
  const bool is_charged = level >= middling_camp && level < hard_camp && dice.chance(0.4);
  std::vector<ItemSet> drops{is_charged ? any_of_class('j', charged_from) : any_of_class('i', permanent_from)};
  if (level >= middling_camp) drops.push_back(any_of_class('k', std::array{0, 18}));  // A tome.
  return drops;
}

}  // namespace orogen::wc3
