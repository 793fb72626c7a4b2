//! Past the horizon: captures are played out until the position can be evaluated.

use super::units::{DRAW, INFINITE, Ply, Value, WIN};
use super::{path::Node, worker::Worker};
use crate::cpu::Isa;

impl Worker<'_> {
    /// The value of a node with no capture, if the game is over or a database has it.
    #[inline(always)]
    pub(super) fn settled(&self, node: &Node) -> Option<Value> {
        if node.position.movers().is_empty() {
            return Some(-node.ply.discount(WIN));
        }
        #[cfg(feature = "endgames")]
        return self.shared.endings.probe(node);
        #[cfg(not(feature = "endgames"))]
        None
    }

    /// The value of a node whose depth is used up.
    #[inline(always)]
    pub(super) fn quiesce<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        alpha: Value,
        beta: Value,
    ) -> Value {
        isa.call(
            #[inline(always)]
            move || self.play_out_captures(isa, node, alpha, beta),
        )
    }

    #[inline(always)]
    fn play_out_captures<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        alpha: Value,
        beta: Value,
    ) -> Value {
        let position = node.position;
        if node.ply >= Ply::MAX {
            return DRAW;
        }
        if position.jumpers().is_empty() {
            return match self.settled(node) {
                Some(value) => value,
                None => self.evaluate(isa, node),
            };
        }
        // A capture is compulsory, so there is no standing pat.
        let mut best = -INFINITE;
        for mv in position.legal_moves() {
            self.count_node();
            let child = node.child(mv);
            best = best.max(-self.quiesce(isa, &child, -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        best
    }
}
