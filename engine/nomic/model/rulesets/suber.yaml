# Peter Suber invented Nomic. This is the substance of his initial set, under his numbers and in our words.
title: Peter Suber's initial set
about: >-
  The game as Peter Suber invented it, retold. Take turns to propose. Changes need everyone's vote at first,
  and a majority after two rounds.
also_called: ["suber's", subers, "suber's rules", peter suber, initial set]

# The set says nothing of newcomers, and what it does not regulate is allowed (116).
fallbacks: {newcomers: unanimous}

rules:
  - number: 101
    mutable: false
    origin: 101
    text: >-
      The rules in force bind every player, in the form that they have at the time. The game begins under
      this set, which retells the one that Peter Suber, the inventor of Nomic, wrote for it.
  - number: 102
    mutable: false
    text: >-
      At the start, the rules in the 100s are immutable and those in the 200s are mutable. After that, a
      rule's number says nothing about which kind it is.
  - number: 103
    mutable: false
    origin: 102
    text: >-
      A rule change enacts, repeals or amends a mutable rule, or transmutes a rule from immutable to mutable
      or the other way. So a new rule is always mutable, and an immutable rule must be transmuted before
      anything else is done to it.
    mechanics: "settings: {enact_immutable: false}"
  - number: 104
    mutable: false
    origin: 104
    text: Every change that is properly proposed goes to a vote, and is adopted exactly when it gets enough votes.
  - number: 105
    mutable: false
    origin: 103
    text: Every player has the right to vote, and must take part in each vote on a rule change.
  - number: 106
    mutable: false
    origin: 113
    text: A proposal is put in writing before its vote. If it is adopted, the words voted on are what count.
  - number: 107
    mutable: false
    text: No change takes effect before its vote has ended, whatever it says, and none reaches into the past.
  - number: 108
    mutable: false
    origin: 106
    text: >-
      Proposals are numbered in order from 301, whether or not they are adopted. A rule takes the number of
      the proposal that enacts it, and takes a new one from any proposal that amends it, transmutes it or
      enacts it again.
    mechanics: "settings: {numbering: proposals}"
  - number: 109
    mutable: false
    text: >-
      To make an immutable rule mutable takes the vote of every player. A proposal transmutes a rule only if
      it says so outright.
    mechanics: "settings: {threshold_to_make_mutable: unanimous}"
  - number: 110
    mutable: false
    text: Where a mutable rule conflicts with an immutable one, the immutable rule prevails and the other is void.
  - number: 111
    mutable: false
    origin: 108
    text: >-
      Before the vote, the other players may argue against a proposal or suggest changes, and there must be
      reasonable time for that. The proposer settles the final wording, and says when the vote begins.
  - number: 112
    mutable: false
    origin: 109
    text: >-
      Winning stays a matter of reaching some number of points. That number may change, and so may the ways
      of earning points.
    mechanics: "protects: winning_by_points"
  - number: 113
    mutable: false
    origin: 110
    text: A player may always forfeit in place of playing on or taking a penalty. No penalty is worse than losing.
  - number: 114
    mutable: false
    origin: 111
    text: There is always at least one mutable rule, and changing the rules never becomes wholly impossible.
    mechanics: |-
      settings: {rule_floor: 1}
      protects: adoption
  - number: 115
    mutable: false
    text: >-
      The rules about changing rules can be changed like any others, and a change may amend or repeal its own
      authority. No move is barred just because it refers to itself.
  - number: 116
    mutable: false
    text: >-
      Whatever the rules do not forbid or regulate is allowed. The exception is changing the rules, which is
      allowed only as they provide.

  - number: 201
    mutable: true
    origin: 201
    text: >-
      Players take one whole turn each, in alphabetical order, and may not skip any part of one. Everyone
      starts on zero points.
    mechanics: "settings: {turn_order: alphabetical}"
  - number: 202
    mutable: true
    origin: 202
    text: >-
      In a turn, the player proposes one rule change and has it voted on, and then scores a roll of 1d6. In a
      game by post there is no die: the player scores the proposal's number less 291, times the share of the
      players in favour, to the nearest whole number.
    mechanics: "settings: {points_dice: 1d6}"
  - number: 203
    mutable: true
    origin: 204
    text: >-
      A change needs a unanimous vote of the players. If this rule has not been amended when round 2 ends,
      from then on a simple majority is enough.
    mechanics: |-
      settings: {threshold: game.required_vote, majority_of: entitled}
      labels: {game.required_vote: [unanimous, majority]}
      counters: {game.imported_lapse_turn: 0}
      quiet: [game.required_vote, game.imported_lapse_turn]
      triggers:
        - when: round_started
          if: this.original && game.required_vote == 'unanimous'
          do:
            - if: game.round > 2 || game.round == 1 && game.turn > 2 * count(players)
              set: {game.required_vote: majority}
              announce: Two rounds are over, so a simple majority now adopts a change.
        - when: turn_started
          if: this.original && game.required_vote == 'unanimous' && game.turn == game.imported_lapse_turn
          set: {game.required_vote: majority}
          announce: Two rounds are over, so a simple majority now adopts a change.
  - number: 204
    mutable: true
    text: Once changes can be adopted without everyone's vote, whoever votes against one that is adopted gains 10 points.
    mechanics: |-
      triggers:
        - when: proposal_resolved
          if: proposal.adopted
          do:
            - for: player.ballot == 'no'
              add: {points: 10}
  - number: 205
    mutable: true
    origin: 205
    text: An adopted change takes effect the moment that its vote ends.
    mechanics: "settings: {declaration: automatic}"
  - number: 206
    mutable: true
    text: A player whose proposal is defeated loses 10 points.
    mechanics: |-
      triggers:
        - when: proposal_resolved
          if: "!proposal.adopted"
          add: {points: -10}
  - number: 207
    mutable: true
    origin: 206
    text: Each player has exactly 1 vote, always.
    mechanics: "settings: {vote_pool: 1}"
  - number: 208
    mutable: true
    origin: 207
    text: The first player to reach 100 points wins. In a game by post it takes 200.
    mechanics: "settings: {win_points: 100}"
  - number: 209
    mutable: true
    origin: 208
    text: There may never be more than 25 mutable rules.
    mechanics: "settings: {rule_cap: 25}"
  - number: 210
    mutable: true
    text: Players may not plot or confer with each other about changes that they have yet to propose.
  - number: 211
    mutable: true
    origin: 112
    text: >-
      Where two mutable rules conflict, or two immutable ones, the one with the lower number prevails, unless
      one of them says that it overrides the other or yields to it. If such claims clash, the number decides.
    mechanics: "settings: {precedence: lowest_number}"
  - number: 212
    mutable: true
    origin: 209
    text: >-
      Any player may call for judgment on whether a move is legal or on what a rule means. The Judge is the
      player before the one who has the turn. Until the next turn begins, the other players may overrule the
      Judge by a unanimous vote. The player before that Judge then judges the question, but nobody judges
      during their own turn. Earlier rulings bind no later Judge.
    mechanics: "settings: {judge: previous_player, overrule: unanimous}"
  - number: 213
    mutable: true
    origin: 210
    text: >-
      If changes make further play impossible, or a move's legality cannot be settled for good, or the Judge
      finds it as legal as it is illegal and is not overruled, the first player who cannot complete a turn
      wins. This prevails over every other rule on who wins.
    mechanics: "settings: {impossible_play_wins: true}"

readings:
  scoring:
    question: How does a turn score?
    options:
      die:
        meaning: "A roll of 1d6, and 100 points win"
        phrases: {202: "settings: {points_dice: 1d6}", 208: "win_points: 100"}
      post:
        meaning: "As by post: from the proposal's number and its support, and 200 points win"
        phrases:
          202: |-
            settings: {points_dice: none}
            triggers:
              - when: proposal_resolved
                let: {voters: proposal.yes_heads + proposal.no_heads + proposal.abstentions}
                add: {points: "round((proposal.number - 291) * proposal.yes_heads / max(1, voters))"}
          208: "win_points: 200"
