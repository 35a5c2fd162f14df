title: The open game
about: >-
  Nobody waits for a turn. Propose whenever you like, and vote on whatever is open. The bot plays by what you
  adopt.
also_called: [open game, the open game]

# If turns are voted in, they bring no roll that nobody voted for.
fallbacks: {points_dice: none}

rules:
  - number: 1
    mutable: false
    origin: 111
    text: The rules bind every player, and only a vote changes them. No rule may stop rules from being changed.
    mechanics: "protects: adoption"
  - number: 2
    mutable: true
    origin: 102
    text: >-
      A proposal enacts, amends, repeals or reinstates a mutable rule, or makes a rule mutable or immutable.
      Its author may edit it until the last vote is in, which voids the votes cast so far.
  - number: 3
    mutable: true
    origin: 201
    text: There are no turns. Where a rule speaks of a round, that is 1 week.
    mechanics: "settings: {turns: false, round_time: 1 week}"
  - number: 4
    mutable: true
    origin: 202
    text: Any player may propose at any time. Each player may have at most 2 proposals open.
    mechanics: "settings: {proposers: anyone, open_proposals: 2 each}"
  - number: 5
    mutable: true
    origin: 103
    text: Each player has 1 vote on each proposal.
    mechanics: "settings: {vote_pool: 1}"
  - number: 6
    mutable: true
    text: A vote closes when everyone has voted, or after 48 hours, whatever else is open.
    mechanics: "settings: {max_vote_time: 48 hours, resolve_order: any}"
  - number: 7
    mutable: true
    origin: 204
    text: A proposal with more votes for it than against it is adopted, and takes effect at once.
    mechanics: "settings: {threshold: majority, declaration: automatic}"
  - number: 8
    mutable: true
    text: The author of an adopted proposal gains 10 points.
    mechanics: |-
      triggers:
        - when: proposal_resolved
          if: proposal.adopted
          add: {points: 10}
  - number: 9
    mutable: true
    origin: 207
    text: A player who reaches 100 points wins.
    mechanics: "settings: {win_points: 100}"
  - number: 10
    mutable: true
    origin: 112
    text: Where two rules conflict, an immutable one prevails, and otherwise the one that was changed last.
    mechanics: "settings: {precedence: newest}"
  - number: 11
    mutable: true
    origin: 209
    text: The Admin judges disputes. A majority of the other players may overrule the Judge.
    mechanics: "settings: {judge: admin, overrule: majority}"
  - number: 12
    mutable: true
    origin: 212
    text: Anyone in the Team may join at any time, on zero points, and any player may leave.
    mechanics: "settings: {newcomers: anyone}"
