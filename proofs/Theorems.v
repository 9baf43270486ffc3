(** Every claim that the documentation makes of these proofs. *)

From AC4A Require Export Enforcement Checker.

(** [seen E since F], in ordinary quantifiers. *)
Theorem seen_means t anchor since i :
  holds t (Seen anchor since) i = true <->
  exists j, j < i /\ holds t anchor j = true /\ forall k, j < k < i -> holds t since k = false.
Proof.
  simpl. unfold in_view. rewrite existsb_exists.
  setoid_rewrite andb_true_iff. setoid_rewrite negb_true_iff. setoid_rewrite <- not_true_iff_false.
  setoid_rewrite existsb_exists. setoid_rewrite in_range.
  split; intros (j & ? & ? & clear); exists j; repeat split; try easy; try lia.
  - intros k ? ?. apply clear. exists k. split; [lia|easy].
  - intros (k & ? & cut). apply (clear k); [lia|easy].
Qed.

(** The monitor gives the verdict of the trace semantics. *)
Theorem monitor_agrees r past now : test (firing r) (run r past) now = fires r past now.
Proof. apply test_run. Qed.

(** Whatever is attempted, the history that results obeys the policy, by both tests. *)
Theorem enforcement_is_sound policy attempts :
  (forall r, In r policy -> well_typed r = true) -> obeys policy (enforce policy attempts).
Proof. intros typed before a after r. apply (sound_from policy typed attempts []). Qed.

(** Attempts that obey the policy go through unchanged. *)
Theorem enforcement_is_transparent policy attempts :
  obeys policy attempts -> enforce policy attempts = attempts.
Proof. apply (transparent_from policy attempts []). Qed.

(** All that enforcement ever does is turn a call into its refusal. *)
Theorem observable_events_are_never_stopped policy attempts :
  (forall r, In r policy -> well_typed r = true) ->
  Forall2 (fun a recorded => recorded = a \/ controllable a /\ recorded = refused a)
    attempts (enforce policy attempts).
Proof. intros typed. now apply changes_from. Qed.

(** The types are needed: a rule that forbids [done] would have an outcome refused. *)
Theorem ill_typed_rules_stop_observable_events :
  exists r a, ~ controllable a /\ enforce [r] [a] = [refused a] /\ refused a <> a.
Proof.
  now exists (Rule Forbid (On Done 0) Always), (Attempt (Step Done (fun _ => 1)) (fun _ => None) false).
Qed.

(** An accepted table gives the rule's verdict on every trace, of any length, that its letters can spell. *)
Theorem checker_is_sound r T :
  check r T = true ->
  forall past word now n,
    Forall2 (reads_as r T) past word -> reads_as r T now n -> table_fires T word n = fires r past now.
Proof.
  intros [_ ok]%andb_true_iff past word now n read last. rewrite <- monitor_agrees.
  eapply closed_step; eauto using closed_run.
Qed.
