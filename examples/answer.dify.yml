app:
  description: ''
  icon: 🤖
  icon_background: '#FFEAD5'
  mode: advanced-chat
  name: Answer politely
kind: app
version: 0.5.0
workflow:
  conversation_variables: []
  environment_variables: []
  features: {}
  graph:
    edges:
    - data:
        isInIteration: false
        isInLoop: false
      id: start-source-draft-target
      source: start
      sourceHandle: source
      target: draft
      targetHandle: target
      zIndex: 0
    - data:
        isInIteration: false
        isInLoop: false
      id: draft-source-reply-target
      source: draft
      sourceHandle: source
      target: reply
      targetHandle: target
      zIndex: 0
    nodes:
    - data:
        desc: ''
        title: Start
        type: start
        variables: []
      id: start
      position:
        x: 0
        y: 0
      type: custom
    - data:
        context:
          enabled: false
          variable_selector: []
        desc: ''
        model:
          completion_params: {}
          mode: chat
          name: gpt-4o-mini
          provider: langgenius/openai/openai
        prompt_template:
        - role: system
          text: 'Answer politely: {{#sys.query#}}'
        title: Draft a reply
        type: llm
        vision:
          enabled: false
      id: draft
      position:
        x: 600
        y: 0
      type: custom
    - data:
        answer: '{{#draft.text#}}'
        desc: ''
        title: Reply
        type: answer
      id: reply
      position:
        x: 1200
        y: 0
      type: custom
