(** Checks a table that the TypeScript compiler exported against its rule. *)

From Coq Require Import FMapPositive PArith.
From AC4A Require Export Monitor.

(** State 0 is the start. [rows] has, for each state and letter, the next state and whether the rule fires. *)
Record table := Table { alphabet : list step; rows : list (list (nat * bool)) }.

Definition letter (p : phase) (counts : list nat) : step := Step p (fun l => nth l counts 0).

Definition entry (T : table) (state n : nat) : nat * bool := nth n (nth state (rows T) []) (0, false).

(** The table's verdict on the letter numbered [now], after the letters numbered [past]. *)
Definition table_fires (T : table) (past : list nat) (now : nat) : bool :=
  snd (entry T (fold_left (fun state n => fst (entry T state n)) past 0) now).

(** * Steps that a rule cannot tell apart *)

Definition same_up_to (most : nat) (e : event) (a b : step) := min most (matches e a) = min most (matches e b).

Fixpoint alike (c : condition) (a b : step) : Prop :=
  match c with
  | Always => True
  | Now e => same_up_to 1 e a b
  | Not c => alike c a b
  | And c d | Or c d | Seen c d => alike c a b /\ alike d a b
  | Count e c d _ bound => same_up_to (S bound) e a b /\ alike c a b /\ alike d a b
  end.

(** The step [s] is read as letter number [n]. So a few letters stand for any number of needs. *)
Definition reads_as (r : rule) (T : table) (s : step) (n : nat) : Prop :=
  exists l, nth_error (alphabet T) n = Some l /\ alike (firing r) s l.

Local Opaque Nat.min.

Lemma test_alike c a b : alike c a b -> forall m, test c m a = test c m b.
Proof.
  induction c; simpl; unfold same_up_to; intros H m; rewrite ?IHc, ?IHc1, ?IHc2 by easy; try easy.
  - apply eq_iff_eq_true. rewrite !Nat.ltb_lt. lia.
  - apply compares_saturated. destruct (test c1 _ b); lia.
Qed.

Lemma advance_alike c a b : alike c a b -> forall m, advance c m a = advance c m b.
Proof.
  induction c; simpl; unfold same_up_to; intros H m;
    rewrite ?IHc, ?IHc1, ?IHc2, ?(test_alike c1 a b), ?(test_alike c2 a b) by easy; try easy.
  f_equal. destruct (test c1 _ b); lia.
Qed.

(** * The checker *)

Scheme Equality for memory.

(** The table's state for each memory that the monitor can reach. *)
Definition pairing := PositiveMap.t (memory * nat).

Fixpoint key (m : memory) (rest : positive) : positive :=
  match m with
  | Blank => rest
  | Cell n l r => Nat.iter n xI (xO (key l (key r rest)))
  end.

Definition visit (c : condition) (T : table) '((found, pending) : pairing * list (memory * nat)) :=
  match pending with
  | [] => (found, [])
  | (m, state) :: rest =>
      let onward '(s, (next, _)) := (advance c m s, next) in
      if PositiveMap.mem (key m 1) found then (found, rest)
      else (PositiveMap.add (key m 1) (m, state) found,
            map onward (combine (alphabet T) (nth state (rows T) [])) ++ rest)
  end.

(** Up to [2 ^ depth] visits. Nothing is proved of this search: [closed] checks what it finds. *)
Fixpoint search (c : condition) (T : table) (depth : nat) progress :=
  match depth, snd progress with
  | _, [] => progress
  | 0, _ => visit c T progress
  | S depth, _ => search c T depth (search c T depth progress)
  end.

Definition paired (P : pairing) (m : memory) (state : nat) : bool :=
  match PositiveMap.find (key m 1) P with
  | Some (m', state') => memory_beq m m' && (state =? state')
  | None => false
  end.

Fixpoint row_agrees (c : condition) (P : pairing) (m : memory) letters (row : list (nat * bool)) : bool :=
  match letters, row with
  | [], [] => true
  | s :: letters, (next, fired) :: row =>
      eqb fired (test c m s) && paired P (advance c m s) next && row_agrees c P m letters row
  | _, _ => false
  end.

(** The start is paired, and from each pair every letter gives the same verdict and leads to a pair. *)
Definition closed (c : condition) (T : table) (P : pairing) : bool :=
  paired P Blank 0 &&
  forallb (fun '(_, (m, state)) => row_agrees c P m (alphabet T) (nth state (rows T) [])) (PositiveMap.elements P).

Definition check (r : rule) (T : table) : bool :=
  well_typed r && closed (firing r) T (fst (search (firing r) T 20 (PositiveMap.empty _, [(Blank, 0)]))).

Lemma row_entry c P m letters : forall row n s,
  row_agrees c P m letters row = true -> nth_error letters n = Some s ->
  snd (nth n row (0, false)) = test c m s /\ paired P (advance c m s) (fst (nth n row (0, false))) = true.
Proof.
  induction letters as [|l letters IH]; intros [|[next fired] row] [|n] s; simpl; try easy;
    rewrite !andb_true_iff, eqb_true_iff; intros [[verdict ?] ?] found; auto.
  now injection found as <-.
Qed.

Lemma closed_step r T P m state s n :
  closed (firing r) T P = true -> paired P m state = true -> reads_as r T s n ->
  snd (entry T state n) = test (firing r) m s /\
  paired P (advance (firing r) m s) (fst (entry T state n)) = true.
Proof.
  intros [_ all]%andb_true_iff pair (l & listed & same). unfold paired in pair.
  destruct (PositiveMap.find _ P) as [[m' state']|] eqn:found; [|easy].
  apply andb_true_iff in pair as [<-%internal_memory_dec_bl <-%Nat.eqb_eq].
  rewrite forallb_forall in all. apply PositiveMap.elements_correct, all in found.
  rewrite (test_alike _ _ _ same), (advance_alike _ _ _ same). eapply row_entry; eauto.
Qed.

Lemma closed_run r T P past word :
  closed (firing r) T P = true -> Forall2 (reads_as r T) past word ->
  paired P (run r past) (fold_left (fun state n => fst (entry T state n)) word 0) = true.
Proof.
  intros ok read. pose proof ok as [start _]%andb_true_iff. revert start. unfold run.
  generalize Blank, 0. induction read; intros m state pair; [easy|].
  apply IHread. eapply closed_step; eauto.
Qed.
