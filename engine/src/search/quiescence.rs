//! Past the horizon: captures are played out until the position can be evaluated.

use super::units::{DRAW, INFINITE, Ply, Value, WIN, is_proven};
use super::{
    path::Node,
    worker::{PRINCIPAL, Worker},
};
use crate::cpu::Isa;

impl Worker<'_> {
    /// The value of a node with no capture, if the game is over or a database has it.
    #[inline(always)]
    pub(super) fn settled(&mut self, node: &Node) -> Option<Value> {
        if node.position.movers().is_empty() {
            return Some(-node.ply.discount(WIN));
        }
        #[cfg(feature = "endgames")]
        if self.shared.endings.concern(node) {
            self.hasten_poll();
            return self.shared.endings.probe(node);
        }
        None
    }

    /// The value of a node whose depth is used up.
    #[inline(always)]
    pub(super) fn quiesce<I: Isa, const KIND: bool>(
        &mut self,
        isa: I,
        node: &Node,
        alpha: Value,
        beta: Value,
    ) -> Value {
        isa.call(
            #[inline(always)]
            move || self.play_out_captures::<I, KIND>(isa, node, alpha, beta),
        )
    }

    #[inline(always)]
    fn play_out_captures<I: Isa, const KIND: bool>(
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
            if let Some(value) = self.settled(node) {
                return value;
            }
            let estimate = self.evaluate(isa, node);
            #[cfg(feature = "endgames")]
            if let Some(pursuit) = &self.shared.endings.pursuit {
                return pursuit.value(node, estimate);
            }
            return estimate;
        }
        // A capture is compulsory, so there is no standing pat.
        let mut best = -INFINITE;
        for mv in position.legal_moves() {
            if !self.may_visit() {
                break;
            }
            let child = node.child(mv);
            if KIND == PRINCIPAL {
                self.clear_variation(child.ply);
            }
            let value = -self.quiesce::<I, KIND>(isa, &child, -beta, -alpha.max(best));
            // The line of a proof goes all the way, and that of an estimate to the horizon.
            if KIND == PRINCIPAL && value > best {
                self.extend_variation(node.ply, mv);
                if !is_proven(value) {
                    self.clear_variation(node.ply);
                }
            }
            best = best.max(value);
            if best >= beta {
                break;
            }
        }
        best
    }
}
