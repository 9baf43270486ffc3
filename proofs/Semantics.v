(** What a finite rule means, stated over whole traces. To trust the theorems, read this file. *)

From Coq Require Export Arith Bool Lia List.
Export ListNotations.

(** * Steps and events *)

Inductive phase := Admitted | Done | Failed | Denied | Emitted.
Scheme Equality for phase.

(** Each event written in a rule is a numbered leaf. A step gives each leaf its number of matches:
    0 or 1 for a call or an emitted event, and the number of matching needs for a resource event. *)
Definition leaf := nat.
Record step := Step { phase_of : phase; hits : leaf -> nat }.

Inductive event := Any | On (p : phase) (l : leaf).

Definition matches (e : event) (s : step) : nat :=
  match e with
  | Any => 1
  | On p l => if phase_beq p (phase_of s) then hits s l else 0
  end.

(** * Rules *)

Inductive comparator := Below | AtMost | Above | AtLeast.

Definition compares (n : nat) (op : comparator) (bound : nat) : bool :=
  match op with
  | Below => n <? bound
  | AtMost => n <=? bound
  | Above => bound <? n
  | AtLeast => bound <=? n
  end.

(** The anchor [(E when C)] is the condition [And (Now E) C]. With no [since], [since] is [Never]. *)
Inductive condition :=
| Always
| Now (e : event)
| Not (c : condition)
| And (c d : condition)
| Or (c d : condition)
| Seen (anchor since : condition)
| Count (e : event) (when since : condition) (op : comparator) (bound : nat).

Definition Never := Not Always.

Inductive effect := Forbid | Ask | Alert.
Record rule := Rule { effect_of : effect; trigger : event; condition_of : condition }.

(** * Meaning *)

(** [range a b] is the positions from [a] up to, and not including, [b]. *)
Definition range (a b : nat) := seq a (b - a).

(** Position [j] is in view from [i] unless [since] held strictly between them. So only an earlier
    step cuts the view, and the step that cuts it stays in. *)
Definition in_view (since : nat -> bool) (j i : nat) : bool := negb (existsb since (range (j + 1) i)).

(** Whether a condition holds at position [i] of the trace [t]. *)
Fixpoint holds (t : nat -> step) (c : condition) (i : nat) : bool :=
  match c with
  | Always => true
  | Now e => 0 <? matches e (t i)
  | Not c => negb (holds t c i)
  | And c d => holds t c i && holds t d i
  | Or c d => holds t c i || holds t d i
  | Seen anchor since =>
      existsb (fun j => holds t anchor j && in_view (holds t since) j i) (range 0 i)
  | Count e when since op bound =>
      let share j := if holds t when j && in_view (holds t since) j i then matches e (t j) else 0 in
      compares (list_sum (map share (range 0 (i + 1)))) op bound
  end.

Definition firing (r : rule) : condition := And (Now (trigger r)) (condition_of r).

(** Whether a rule fires at the step [now], after the steps [past], oldest first. *)
Definition fires (r : rule) (past : list step) (now : step) : bool :=
  holds (fun i => nth i past now) (firing r) (length past).

(** * What a policy demands *)

(** A step as it is put to the policy. [halves e] is the same call as two steps, with the needs that
    do not match [e] first. The theorems hold however a call is cut. *)
Record attempt := Attempt {
  step_of : step;
  halves : event -> option ((leaf -> nat) * (leaf -> nat));
  approved : bool
}.

(** A rule is tested twice: on the call as one step, and as two. *)
Definition trips (r : rule) (past : list step) (a : attempt) : bool :=
  let half := Step (phase_of (step_of a)) in
  fires r past (step_of a) ||
  match halves a (trigger r) with
  | Some (first, second) => fires r (past ++ [half first]) (half second)
  | None => false
  end.

Definition binds (r : rule) (a : attempt) : bool :=
  match effect_of r with Forbid => true | Ask => negb (approved a) | Alert => false end.

(** No [forbid] is tripped anywhere in the trace, and no [ask] without a yes. *)
Definition obeys (policy : list rule) (trace : list attempt) : Prop :=
  forall before a after r,
    trace = before ++ a :: after -> In r policy -> binds r a = true ->
    trips r (map step_of before) a = false.

(** A refused call goes into the history as a [denied] step, and not as a [call] step. *)
Definition refused (a : attempt) : attempt :=
  Attempt (Step Denied (hits (step_of a))) (halves a) (approved a).

(** Only an admission can be stopped, so only [alert] may be about anything else. *)
Definition controllable (a : attempt) : Prop := phase_of (step_of a) = Admitted.

Definition well_typed (r : rule) : bool :=
  match effect_of r, trigger r with
  | Alert, _ | _, On Admitted _ => true
  | _, _ => false
  end.
