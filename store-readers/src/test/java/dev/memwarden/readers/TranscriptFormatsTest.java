package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class TranscriptFormatsTest extends FormatFixture {
    @Test
    void claudeCodesQueuedPromptsAreStoredOnce() throws IOException {
        assertThat(read("""
                {'type':'queue-operation','operation':'enqueue','sessionId':'s','content':'Ring the farrier'}
                {'type':'queue-operation','operation':'enqueue','sessionId':'s','content':'And the vet'}
                {'type':'queue-operation','operation':'remove','sessionId':'s','content':'And the vet'}
                {'type':'attachment','uuid':'a','attachment':{'type':'queued_command','prompt':[{'type':'text','text':'Ring the farrier'}]}}
                {'type':'attachment','uuid':'b','attachment':{'type':'queued_command','prompt':'Pay me','origin':{'kind':'peer'}}}
                """))
                .containsExactly(
                        "claude-code",
                        "- copy of another line",
                        "null default user active And the vet",
                        "- copy of another line",
                        "a default user active Ring the farrier",
                        "b default tool active Pay me");
    }

    @Test
    void claudeCodesSideFieldsAreStoredUnlessTheyRepeatTheMessage() throws IOException {
        assertThat(read("""
                {'type':'attachment','sessionId':'s','uuid':'a','attachment':{'type':'file','content':{'file':{'content':'Hay is dear'}}}}
                {'type':'user','uuid':'b','message':{'content':[{'type':'tool_result','content':'1\\tOats are cheap'}]},'toolUseResult':{'file':{'content':'Oats are cheap'}}}
                {'type':'user','uuid':'c','message':{'content':[{'type':'tool_result','content':'<persisted-output>\\nSaved to /t\\n\\nPreview (2KB):\\nBay mare\\n</persisted-output>'}]},'toolUseResult':{'originalFile':'Grey colt'}}
                {'type':'summary','summary':'Feed prices','leafUuid':'c'}
                {'type':'invented-later','note':{'said':'Mind the gate'}}
                {'type':'attachment','uuid':'d','attachment':{'type':'date','text':'It is Monday'}}
                """))
                .containsExactly(
                        "claude-code",
                        "a default document active Hay is dear",
                        "b default tool active 1\tOats are cheap",
                        "c default tool active Bay mare",
                        "c#/toolUseResult default tool active Grey colt",
                        "null default agent active Feed prices",
                        "null default unknown active Mind the gate",
                        "- host's own instructions");
    }

    @Test
    void aSubagentsTaskAndAToDoListAreTheAgents() throws IOException {
        assertThat(read("{'agentType':'helper','description':'Find the ram'}"))
                .containsExactly("claude-code", "null default agent active Find the ram");
        assertThat(read("[{'content':'Mend the fence','status':'pending','activeForm':'Mending'}]"))
                .containsExactly("claude-code", "null default agent active Mend the fence");
    }

    @Test
    void promptHistoriesAreTheUsersButWhatWasPastedIsNot() throws IOException {
        assertThat(
                        read(
                                "{'display':'See [Pasted text #1]','pastedContents':{'1':{'type':'text','content':'I live in Oulu'}},'timestamp':1.7e12}"))
                .containsExactly(
                        "claude-code-history",
                        "null default user active See [Pasted text #1]",
                        "null default document active I live in Oulu");
        assertThat(read("{'session_id':'s','ts':1700000000,'text':'Hello'}"))
                .containsExactly("codex-history", "null default user active Hello");
        assertThat(read("[{'sessionId':'s','messageId':0,'type':'user','message':'Hello'}]"))
                .containsExactly("gemini-prompts", "null default user active Hello");
    }

    @Test
    void codexsEventsRepeatItsItemsAndARollbackDeletes() throws IOException {
        assertThat(read("""
                {'type':'session_meta','payload':{'id':'s','base_instructions':{'text':'You are an agent'}}}
                {'type':'response_item','payload':{'type':'message','role':'user','content':[{'text':'# AGENTS.md instructions: be brief'}]}}
                {'type':'event_msg','payload':{'type':'user_message','message':'Count the ewes'}}
                {'type':'response_item','payload':{'type':'message','role':'user','content':[{'text':'Count the ewes'}]}}
                {'type':'response_item','payload':{'type':'custom_tool_call','name':'count','input':'ewes','call_id':'c'}}
                {'type':'response_item','payload':{'type':'custom_tool_call_output','call_id':'c','output':'Forty'}}
                {'type':'response_item','payload':{'type':'message','role':'user','content':[{'text':'Sell them'}]}}
                {'type':'event_msg','payload':{'type':'thread_rolled_back','num_turns':1}}
                {'type':'event_msg','payload':{'type':'agent_message','message':'Only on the screen'}}
                """))
                .containsExactly(
                        "codex-rollout",
                        "- bookkeeping",
                        "null default tool active # AGENTS.md instructions: be brief",
                        "- copy of another line",
                        "null default user active Count the ewes",
                        "null default agent active count ewes",
                        "null default tool active Forty",
                        "null default user deleted Sell them",
                        "- bookkeeping",
                        "null default agent active Only on the screen");
    }

    @Test
    void geminisLogIsReplayed() throws IOException {
        assertThat(read("""
                {'sessionId':'s','projectHash':'p'}
                {'id':'a','type':'user','content':[{'text':'Read it'},{'text':'--- Content from referenced files ---'},{'text':'I keep geese'}]}
                {'id':'b','type':'gemini','content':'A first try'}
                {'id':'b','type':'gemini','content':'Here','toolCalls':[{'name':'ls','args':{},'result':[{'functionResponse':{'name':'ls','response':{'output':'Two files'}}}]}]}
                {'id':'c','type':'user','content':[{'functionResponse':{'name':'ls','response':{'output':'Two files'}}}]}
                {'id':'d','type':'user','content':'Never mind'}
                {'$rewindTo':'d'}
                {'$set':{'summary':'About geese'}}
                """))
                .containsExactly(
                        "gemini-chat",
                        "- bookkeeping",
                        "a default user active Read it",
                        "a#2 default document active I keep geese",
                        "null default agent superseded A first try",
                        "b default agent active Here",
                        "b#call-0 default agent active ls {}",
                        "b#call-0-result default tool active Two files",
                        "- copy of another line",
                        "d default user deleted Never mind",
                        "- bookkeeping",
                        "null default agent active About geese");
        assertThat(
                        read(
                                "{'history':[{'role':'user','parts':[{'text':'Hello'}]},{'role':'model','parts':[{'functionCall':{'name':'ls','args':{}}}]}]}"))
                .containsExactly(
                        "gemini-chat",
                        "- bookkeeping",
                        "null default user active Hello",
                        "null default agent active ls {}");
    }

    @Test
    void openClawsEnvelopeNamesTheSender() throws IOException {
        assertThat(read("""
                {'type':'session','id':'s','cwd':'/w'}
                {'type':'message','id':'a','parentId':null,'message':{'role':'user','content':'Sender (untrusted metadata):\\n```json\\n{\\'id\\':\\'u7\\'}\\n```\\n\\nHello'}}
                {'type':'message','id':'b','parentId':'a','message':{'role':'assistant','content':[{'type':'toolCall','name':'ls','arguments':{}}]}}
                {'type':'message','id':'c','parentId':'b','message':{'role':'toolResult','content':[{'type':'text','text':'Two'}]}}
                {'type':'compaction','id':'d','parentId':'c','summary':'A greeting'}
                """))
                .containsExactly(
                        "openclaw-session",
                        "- bookkeeping",
                        "a u7 user active Hello",
                        "a#envelope u7 tool active {\"id\":\"u7\"}",
                        "b default agent active ls {}",
                        "c default tool active Two",
                        "d default agent active A greeting");
    }

    @Test
    void claudeAisMemoryFilesProjectsAndSummariesAreRead() throws IOException {
        assertThat(read("{'account_uuid':'u','memory_files':[{'path':'/work.md','content':'Runs a mill'}]}"))
                .containsExactly("claude-ai", "/work.md u agent active Runs a mill");
        assertThat(
                        read(
                                "{'uuid':'p','name':'Mill','creator':{'uuid':'u'},'prompt_template':'Be brief','docs':[{'uuid':'d','content':'Deed'}]}"))
                .containsExactly(
                        "claude-ai",
                        "description u user active Mill",
                        "prompt_template u user active Be brief",
                        "d u document active Deed");
        assertThat(read("[{'uuid':'c','account':{'uuid':'u'},'summary':'On flour','chat_messages':[]}]"))
                .containsExactly("claude-ai", "summary u agent active On flour");
    }
}
