(** A monitor that keeps one bounded number for each [seen] and [count], and agrees with the semantics. *)

From AC4A Require Export Semantics.

(** Memory has the shape of its condition. [Blank] stands for zeros all the way down. *)
Inductive memory := Blank | Cell (n : nat) (l r : memory).

Definition value m := match m with Cell n _ _ => n | Blank => 0 end.
Definition one m := match m with Cell _ l _ => l | Blank => Blank end.
Definition two m := match m with Cell _ _ r => r | Blank => Blank end.

Fixpoint test (c : condition) (m : memory) (s : step) : bool :=
  match c with
  | Always => true
  | Now e => 0 <? matches e s
  | Not c => negb (test c m s)
  | And c d => test c (one m) s && test d (two m) s
  | Or c d => test c (one m) s || test d (two m) s
  | Seen _ _ => 0 <? value m
  | Count e when _ op bound =>
      compares (value m + if test when (one m) s then matches e s else 0) op bound
  end.

Fixpoint advance (c : condition) (m : memory) (s : step) : memory :=
  let both n c d := Cell n (advance c (one m) s) (advance d (two m) s) in
  let kept since := if test since (two m) s then 0 else value m in
  match c with
  | Always | Now _ => Blank
  | Not c => advance c m s
  | And c d | Or c d => both 0 c d
  | Seen anchor since => both (if test anchor (one m) s then 1 else kept since) anchor since
  | Count e when since _ bound =>
      both (min (S bound) (kept since + if test when (one m) s then matches e s else 0)) when since
  end.

Definition run (r : rule) (past : list step) : memory := fold_left (advance (firing r)) past Blank.

(** * The view from one position to the next *)

Lemma range_next a b : a <= b -> range a (S b) = range a b ++ [b].
Proof.
  intros. unfold range. replace (S b - a) with (S (b - a)) by lia.
  rewrite seq_S. do 2 f_equal. lia.
Qed.

Lemma in_range a b j : In j (range a b) <-> a <= j < b.
Proof. unfold range. rewrite in_seq. lia. Qed.

Lemma in_view_near since j i : i <= j + 1 -> in_view since j i = true.
Proof. intros. unfold in_view, range. now replace (i - (j + 1)) with 0 by lia. Qed.

Lemma in_view_next since j i : j < i -> in_view since j (S i) = in_view since j i && negb (since i).
Proof.
  intros. unfold in_view. rewrite range_next, existsb_app by lia.
  simpl. now rewrite orb_false_r, negb_orb.
Qed.

(** The weight of the earlier steps that are in view from [i]. *)
Definition tally (anchor since : nat -> bool) (weight : nat -> nat) (i : nat) : nat :=
  list_sum (map (fun j => if anchor j && in_view since j i then weight j else 0) (range 0 i)).

Lemma tally_next anchor since weight i :
  tally anchor since weight (S i) =
  (if since i then 0 else tally anchor since weight i) + (if anchor i then weight i else 0).
Proof.
  unfold tally. rewrite range_next, map_app, list_sum_app by lia. f_equal.
  - assert (earlier : forall j, In j (range 0 i) -> j < i) by (intros j; rewrite in_range; lia).
    induction (range 0 i) as [|j rest IH]; simpl; [now destruct (since i)|].
    rewrite IH, in_view_next by auto with datatypes.
    now destruct (since i), (anchor j), (in_view since j i).
  - simpl. rewrite in_view_near, andb_true_r by lia. lia.
Qed.

Lemma seen_as_tally t anchor since i :
  holds t (Seen anchor since) i = (0 <? tally (holds t anchor) (holds t since) (fun _ => 1) i).
Proof.
  simpl. unfold tally. induction (range 0 i) as [|j rest IH]; simpl; [easy|].
  now destruct (_ && _).
Qed.

Lemma count_as_tally t e when since op bound i :
  holds t (Count e when since op bound) i =
  compares (tally (holds t when) (holds t since) (fun j => matches e (t j)) i
            + if holds t when i then matches e (t i) else 0) op bound.
Proof.
  simpl. rewrite Nat.add_1_r, range_next, map_app, list_sum_app by lia. simpl.
  now rewrite in_view_near, andb_true_r, Nat.add_0_r by lia.
Qed.

Lemma compares_saturated a b op bound :
  min (S bound) a = min (S bound) b -> compares a op bound = compares b op bound.
Proof.
  intros. apply eq_iff_eq_true. destruct op; unfold compares; rewrite ?Nat.ltb_lt, ?Nat.leb_le; lia.
Qed.

(** * Agreement *)

(** What memory must hold on reaching position [i]. *)
Fixpoint summarises (t : nat -> step) (i : nat) (c : condition) (m : memory) : Prop :=
  let both c d := summarises t i c (one m) /\ summarises t i d (two m) in
  match c with
  | Always | Now _ => True
  | Not c => summarises t i c m
  | And c d | Or c d => both c d
  | Seen anchor since =>
      both anchor since /\ value m = min 1 (tally (holds t anchor) (holds t since) (fun _ => 1) i)
  | Count e when since _ bound =>
      both when since /\
      value m = min (S bound) (tally (holds t when) (holds t since) (fun j => matches e (t j)) i)
  end.

Local Opaque Nat.min.

Lemma blank_summarises t c : summarises t 0 c Blank.
Proof. induction c; simpl; auto. Qed.

Lemma test_summary t i c : forall m, summarises t i c m -> test c m (t i) = holds t c i.
Proof.
  induction c; intros m H; simpl in H; try easy.
  - simpl. now rewrite IHc.
  - simpl. now rewrite IHc1, IHc2.
  - simpl. now rewrite IHc1, IHc2.
  - rewrite seen_as_tally. simpl. apply eq_iff_eq_true. rewrite !Nat.ltb_lt. lia.
  - rewrite count_as_tally. simpl. rewrite IHc1 by easy. apply compares_saturated. lia.
Qed.

Lemma advance_summary t i c : forall m, summarises t i c m -> summarises t (S i) c (advance c m (t i)).
Proof.
  induction c; simpl; intros m H; try solve [intuition].
  all: split; [intuition|]; rewrite tally_next, !(test_summary t i) by easy.
  all: destruct (holds t c1 i), (holds t c2 i); lia.
Qed.

Lemma run_summary r t past :
  (forall j s, nth_error past j = Some s -> t j = s) -> summarises t (length past) (firing r) (run r past).
Proof.
  unfold run. induction past as [|s past IH] using rev_ind; intros same; [apply blank_summarises|].
  rewrite fold_left_app, app_length, Nat.add_1_r. cbn [fold_left].
  rewrite <- (same (length past) s) by now rewrite nth_error_app2, Nat.sub_diag.
  apply advance_summary, IH. intros j x found. apply same.
  rewrite nth_error_app1; [easy|]. apply nth_error_Some. congruence.
Qed.

Lemma test_run r past now : test (firing r) (run r past) now = fires r past now.
Proof.
  unfold fires. rewrite <- (test_summary _ _ _ (run r past)).
  - now rewrite nth_overflow.
  - apply run_summary. intros. now apply nth_error_nth.
Qed.

Lemma run_next r past s : run r (past ++ [s]) = advance (firing r) (run r past) s.
Proof. unfold run. now rewrite fold_left_app. Qed.
