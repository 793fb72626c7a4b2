//! The captures that masks can follow: a man's of up to three hops, and a king's of one.
//!
//! All the routes of a position are followed together, a hop at a time. The board need not change on
//! the way, since a route can meet its start or a captured piece again only by turning straight back
//! or at its fourth hop. Unless two routes meet, each square where one ends is one move, and the
//! squares that were landed on lead back from there to its start.

use super::Rules;
use super::lines::{each_way, reach, slide, trace_back};
use crate::cpu::Lanes;
use crate::kernels::{Boards, Side};
use crownhead_tables::{OPPOSITES, jump_origins, jumped, step_origins, stepped};

/// The legal captures in each lane.
pub(crate) struct Captures<L> {
    /// A bit for each move, on the square where it ends. The first four words have the moves of one
    /// hop, by direction, and the last two have those of two hops and of three.
    pub(crate) ends: [L; 6],
    /// Not zero where the masks may be wrong. Such a lane has no `ends`.
    pub(crate) doubt: L,
    /// Where men land, by hop and then by direction.
    landed: [[L; 4]; 3],
}

impl<L: Lanes> Captures<L> {
    #[inline(always)]
    pub(crate) fn of<S: Side>(rules: &Rules, boards: Boards<L>) -> Self {
        let kings = match boards.mover_has_a_king() {
            true => KingHops::of(rules, boards),
            false => KingHops { landed: [L::zero(); 4], prey: L::zero(), doubt: L::zero() },
        };
        let mut men = boards.own.without(boards.kings);
        if rules.by_king && !rules.most_pieces {
            men = men.where_zero(kings.prey);
        }
        let ManHops { landed, mut stops, doubt } = ManHops::of::<S>(rules, boards, men);
        let mut doubt = doubt | kings.doubt;

        if rules.by_king {
            stops[0] = stops[0].where_zero(kings.prey);
        }
        let mut single = each_way!(way => landed[0][way] & stops[0] | kings.landed[way]);
        if rules.most_pieces {
            single = each_way!(way => single[way].where_zero(L::union(landed[1])));
            stops[1] = stops[1].where_zero(stops[2]);
        }
        let [a, b, c, d] = single;
        let mut ends = [a, b, c, d, stops[1], stops[2]];

        if rules.by_captured_kings && (boards.other & boards.kings).any() {
            // Captures of the same length tie if they take only men or only kings.
            let by_men = each_way!(way => {
                stepped(landed[0][way] | landed[1][way] | landed[2][way])[OPPOSITES[way]]
            });
            let prey = L::union(by_men) | kings.prey;
            let mixed = (prey & boards.kings).where_nonzero(prey.without(boards.kings));
            doubt = doubt | mixed & L::splat(1).less_than(L::count_ones(ends));
        }
        for word in &mut ends {
            *word = word.where_zero(doubt);
        }
        Self { ends, doubt, landed }
    }

    /// The position after the capture that is `chosen`: at most one bit of `ends` in each lane.
    #[inline(always)]
    pub(crate) fn after<S: Side>(&self, boards: Boards<L>, chosen: [L; 6]) -> Boards<L> {
        let [.., after_two, after_three] = chosen;
        let (second_landing, third_prey) = hop_back(after_three, self.landed[2]);
        let (first_landing, second_prey) = hop_back(after_two | second_landing, self.landed[1]);
        let first_hop = each_way!(way => chosen[way] | first_landing & self.landed[0][way]);
        let (from, first_prey) = trace_back(boards, first_hop);
        let to = L::union(each_way!(way => chosen[way])) | after_two | after_three;
        boards.moved::<true>(from, to, first_prey | second_prey | third_prey).handed_over::<S>(to)
    }
}

/// The routes of the men, before any priority.
struct ManHops<L> {
    /// By hop and then by direction.
    landed: [[L; 4]; 3],
    /// For each hop, the landings from which the man cannot go on.
    stops: [L; 3],
    /// Not zero where two routes meet, or a man may have a fourth hop or go on as a king.
    doubt: L,
}

impl<L: Lanes> ManHops<L> {
    #[inline(always)]
    fn of<S: Side>(rules: &Rules, boards: Boards<L>, men: L) -> Self {
        let origins = origins_of_men::<L, S>(rules, boards, boards.empty());
        let hopping = each_way!(way => men & origins[way]);
        let first = each_way!(way => jumped(hopping[way])[way]);
        // A route may cross the square that its man left. Emptying every jumper's square can only
        // raise a false alarm.
        let vacant = boards.empty() | L::union(hopping);

        // The hop straight back is not among the origins yet, as the man still fills its landing.
        let goes_on = L::union(first) & L::union(origins);
        let second = each_way!(way => jumped(goes_on & origins[way])[way]);
        let hopping = each_way!(way => not_turning_back(second, way) & origins[way]);
        let stops = [L::union(first) ^ goes_on, L::union(second).without(L::union(hopping))];
        let mut doubt = meetings(first) & goes_on | meetings(second);

        let mut third = [L::zero(); 4];
        if L::union(hopping).any() {
            third = each_way!(way => jumped(hopping[way])[way]);
            let origins = origins_of_men::<L, S>(rules, boards, vacant);
            let fourth = each_way!(way => not_turning_back(third, way) & origins[way]);
            doubt = doubt | meetings(third) | L::union(fourth);
        }
        if rules.crown_at_once {
            let landed = each_way!(way => first[way] | second[way] | third[way]);
            let crowned = each_way!(way => landed[way].within(S::COLOR.crowning_row()));
            let (left, right) = (S::BACKWARD, S::BACKWARD + 1);
            if (crowned[S::FORWARD] | crowned[S::FORWARD + 1]).any() {
                let open = step_origins(vacant);
                let jumpable = reach(rules, crowned[OPPOSITES[right]], vacant, left) & open[left]
                    | reach(rules, crowned[OPPOSITES[left]], vacant, right) & open[right];
                doubt = doubt | jumpable & boards.other;
            }
        }
        Self { landed: [first, second, third], stops: [stops[0], stops[1], L::union(third)], doubt }
    }
}

/// The first hops of the kings.
struct KingHops<L> {
    /// By direction.
    landed: [L; 4],
    prey: L,
    /// Not zero where a king may have a second hop.
    doubt: L,
}

impl<L: Lanes> KingHops<L> {
    #[inline(always)]
    fn of(rules: &Rules, boards: Boards<L>) -> Self {
        let (kings, empty) = (boards.own & boards.kings, boards.empty());
        let exposed = each_way!(way => boards.other & step_origins(empty)[way]);
        let prey = each_way!(way => reach(rules, kings, empty, way) & exposed[way]);
        let mut landed = each_way!(way => stepped(prey[way])[way]);
        let mut doubt = L::zero();
        if L::union(prey).any() {
            if rules.kings_land_anywhere {
                landed = each_way!(way => slide(landed[way], empty, way));
            }
            doubt = L::union(each_way!(way => {
                reach(rules, not_turning_back(landed, way), empty, way) & exposed[way]
            }));
        }
        if rules.remove_captured_at_once {
            // A king that turns straight back takes what it could have taken from its start.
            doubt =
                doubt | L::union(each_way!(way => prey[way].where_nonzero(prey[OPPOSITES[way]])));
        }
        Self { landed, prey: L::union(prey), doubt }
    }
}

/// For each direction, the squares from which one of the mover's men could jump that way.
#[inline(always)]
fn origins_of_men<L: Lanes, S: Side>(rules: &Rules, boards: Boards<L>, empty: L) -> [L; 4] {
    let prey = boards.other.without(boards.kings.within(rules.safe_from_men));
    let origins = jump_origins(prey, empty);
    each_way!(way => match way / 2 == S::FORWARD / 2 || rules.men_capture_backwards {
        true => origins[way],
        false => L::zero(),
    })
}

/// The landings from which a hop in one direction would not go straight back.
#[inline(always)]
fn not_turning_back<L: Lanes>(mut landed: [L; 4], way: usize) -> L {
    landed[OPPOSITES[way]] = L::zero();
    L::union(landed)
}

/// The squares that are landed on from two directions.
#[inline(always)]
fn meetings<L: Lanes>([a, b, c, d]: [L; 4]) -> L {
    a & b | c & d | (a | b) & (c | d)
}

/// Where the man's hop that landed on a square began, and its prey.
#[inline(always)]
fn hop_back<L: Lanes>(square: L, landed: [L; 4]) -> (L, L) {
    let start = each_way!(way => jumped(square & landed[way])[OPPOSITES[way]]);
    let prey = each_way!(way => stepped(square & landed[way])[OPPOSITES[way]]);
    (L::union(start), L::union(prey))
}
